"""Boards kept in an xlsx workbook."""

import io
import warnings
from itertools import zip_longest
from zipfile import BadZipFile, ZipFile

import openpyxl

from snl import limits
from snl.reading.columns import read_rows
from snl.reading.findings import Findings, numbers_in
from snl.reading.lines import PAIR, Row
from snl.reading.vocabulary import kind_of


def read_workbook(content: bytes) -> Findings:
    sheets, found = _sheets(content), Findings()
    used = [name for name, rows in sheets.items() if any(_holds_a_jump(row) for row in rows)]
    if len(used) > 1 and not all(map(kind_of, used)):
        raise ValueError(f"the sheets {used} all hold jumps. Keep one board a file, or name them Snakes and Ladders.")
    for name, rows in sheets.items():
        if name in used or (rows and kind_of(name)):
            heading = [Row(name, [kind + "s"], kind + "s")] if (kind := kind_of(name)) else []
            read_rows(heading + rows, found)
        elif rows:
            found.assumed.append(f"The sheet {name!r} holds no jumps, and is not used.")
    return found


def _holds_a_jump(row: Row) -> bool:
    return numbers_in(row.cells) >= 2 or any(PAIR.fullmatch(cell) for cell in row.cells)


def _sheets(content: bytes) -> dict[str, list[Row]]:
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            size = sum(member.file_size for member in archive.infolist())
        if size <= 5 * limits.FILE_BYTES:
            # A formula that was never calculated has no value. Its text stands in, so that its row is not lost.
            values, formulas = _cells(content, data_only=True), _cells(content, data_only=False)
    except (BadZipFile, KeyError, OSError, SyntaxError, TypeError):
        raise ValueError("this is not an xlsx workbook. Save it as xlsx or as CSV.") from None
    if size > 5 * limits.FILE_BYTES:
        raise ValueError(f"it unpacks to {size:,} bytes, above the limit of {5 * limits.FILE_BYTES:,}.")
    sheets: dict[str, list[Row]] = {name: [] for name in values}
    for name, rows in formulas.items():
        for number, written in rows.items():
            pairs = zip_longest(values[name].get(number, ()), written)
            cells = [
                "" if formula is None else str(formula if value is None else value).strip() for value, formula in pairs
            ]
            sheets[name].append(Row(f"sheet {name!r}, row {number}", cells, "\t".join(cells)))
    return sheets


def _cells(content: bytes, *, data_only: bool) -> dict[str, dict[int, tuple[object, ...]]]:
    with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only)
        cells: dict[str, dict[int, tuple[object, ...]]] = {}
        count = 0
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # the stated size is often wrong
            cells[sheet.title] = {}
            for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
                count += len(row)
                if count > limits.FILE_BYTES:
                    raise ValueError(f"it has more cells than the limit of {limits.FILE_BYTES:,}.")
                if any(cell is not None for cell in row):
                    cells[sheet.title][number] = row
    return cells
