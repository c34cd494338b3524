"""Boards kept as a table: delimited text or a sheet, usually under column names."""

import csv
import io
import re
from dataclasses import dataclass, field
from itertools import zip_longest

from snl.reading.findings import Findings, at, numbers_in, readings
from snl.reading.lines import PAIR, Row, is_title, read_aside, read_lines, read_title
from snl.reading.vocabulary import KINDS, is_heading, kind_of, role_of

DELIMITERS = "\t;,|"
ENDS = {"start", "end", "head", "tail", "top", "bottom"}


@dataclass
class Group:
    """The columns of one list of jumps. Snakes and ladders may stand side by side."""

    kind: str | None
    columns: dict[str, int] = field(default_factory=dict)


def read_text(text: str) -> Findings:
    text = re.sub(r"(?i)\A\"?sep=.\"?[ \t,;]*(?=\n)", "", text)  # Excel's hint
    if run := re.search(r"(?<!\d)\d{100}|(?<! ) {2000}", text):  # no board has these, and they slow the patterns
        line = text.count("\n", 0, run.start()) + 1
        raise ValueError(f"line {line}: it has a run of over {len(run[0]) - 1:,} digits or spaces.")
    lines = text.split("\n")
    splits = [_split(lines, delimiter) for delimiter in DELIMITERS]
    spaced = [Row(f"line {number}", re.split(r"\s{2,}", line.strip()), line) for number, line in enumerate(lines, 1)]
    worded = [row._replace(cells=row.text.split()) for row in spaced]
    named = [rows for rows in (*splits, spaced, worded) if any(_is_header(row) for row in rows[:100])]
    if named and not (named[0] is worded and PAIR.search(text)):
        best = max(named, key=_clarity)
        return read_rows(_join_last_words(best) if best is worded else best, Findings())
    # With no column names, each line may have a delimiter of its own.
    best = max(splits, key=_clarity)
    return read_rows([_resplit(row) for row in best], Findings(), named=False)


def _resplit(row: Row) -> Row:
    ways = [other._replace(where=row.where) for delimiter in DELIMITERS for other in _split([row.text], delimiter)]
    return max([row, *ways], key=lambda way: _clarity([way]))


def read_rows(rows: list[Row], found: Findings, *, named: bool = True) -> Findings:
    if named and any(_is_header(row) for row in rows):
        _read_table(rows, found)
    elif _is_header(Row("", [row.cells[0] for row in rows if row.cells and any(map(readings, row.cells))], "")):
        columns = zip_longest(*(row.cells for row in rows if any(row.cells[1:])), fillvalue="")
        _read_table([Row(f"column {n}", list(cells), ",".join(cells)) for n, cells in enumerate(columns, 1)], found)
    else:
        read_lines(rows, found)
    return found


def _split(lines: list[str], delimiter: str) -> list[Row]:
    reader = csv.reader(io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, first = [], 0
    while first < len(lines):
        try:
            cells = next(reader, [])
        except csv.Error:  # a stray quote must not swallow the rows after it
            return [
                Row(f"line {n}", [c.strip(' "') for c in line.split(delimiter)], line)
                for n, line in enumerate(lines, 1)
            ]
        last = max(reader.line_num, first + 1)
        rows.append(Row(f"line {first + 1}", [cell.strip() for cell in cells], "\n".join(lines[first:last])))
        first = last
    return rows


def _clarity(rows: list[Row]) -> int:
    """How many rows this way of splitting shows two numbers in."""
    return sum(numbers_in(row.cells) >= 2 for row in rows[:1000])


def _join_last_words(rows: list[Row]) -> list[Row]:
    width = max(len(row.cells) for row in rows if _is_header(row))
    return [row._replace(cells=row.text.split(maxsplit=width - 1)) for row in rows]


def _is_header(row: Row) -> bool:
    return not any(map(readings, row.cells)) and sum(role_of(cell) in ENDS for cell in row.cells) >= 2


def _groups(header: Row, above: Row | None, found: Findings) -> list[Group]:
    groups, banner, shared = [Group(None)], None, {}
    for column, (name, over) in enumerate(zip_longest(header.cells, above.cells if above else [], fillvalue="")):
        banner = kind_of(over) if is_heading(over) else banner
        role, group = role_of(name), groups[-1]
        kind = kind_of(name) or banner
        if role == "kind" or (role == "label" and not group.columns):
            shared[role] = column
        elif role in ENDS:
            group = next((g for g in groups if g.kind == kind and role not in g.columns), None) or Group(kind)
            if not group.columns and group not in groups:
                groups.append(group)
            group.columns[role] = column
        elif role and role not in group.columns:
            group.columns[role] = column
        elif name:
            found.assumed.append(f"The column {name!r} is not used.")
    groups = [Group(group.kind, shared | group.columns) for group in groups if group.columns]
    if any(len(group.columns.keys() & ENDS) != 2 for group in groups):
        raise ValueError(f"the columns {[name for name in header.cells if name]} do not pair up as starts and ends.")
    return groups


def _read_table(rows: list[Row], found: Findings) -> None:
    groups: list[Group] = []
    header, above, kind = rows[0], None, None
    for row in rows:
        with at(row.where):
            if _is_header(row):
                header, groups, kind = row, _groups(row, above, found), None
            elif not _has_tiles(row, groups) and (aside := read_aside(row, found)) is not None:
                if aside and groups and len(found.jumps) and any("kind" in group.columns for group in groups):
                    _check_not_half_a_row(row, groups)
                kind = kind_of(aside) if is_heading(aside) else kind
            elif not groups and numbers_in(row.cells) < 2 and not _is_pair(row):
                read_title(row, found)
            elif not groups:
                raise ValueError("this looks like a jump, but is above the column names. Move it below them.")
            else:
                _read_row(row, header, groups, kind, found)
            above = row if any(row.cells) else above


def _is_pair(row: Row) -> bool:
    return bool(PAIR.search(row.text)) and not is_title(row)


def _cells(row: Row, group: Group) -> dict[str, str]:
    return {role: row.cells[column] if column < len(row.cells) else "" for role, column in group.columns.items()}


def _has_tiles(row: Row, groups: list[Group]) -> bool:
    return any(
        all(readings(cell) for role, cell in _cells(row, group).items() if role in ENDS) for group in groups
    ) and (not row.text.lstrip().startswith("#"))


def _check_not_half_a_row(row: Row, groups: list[Group]) -> None:
    """ "Snakes" is a heading, but "snake" in the column for kinds is a jump that has lost its tiles."""
    said = _cells(row, groups[0])["kind"].lower()
    if said in KINDS and not said.endswith("s"):
        raise ValueError(f"the {said} has no start tile and no end tile.")


def _read_row(row: Row, header: Row, groups: list[Group], kind: str | None, found: Findings) -> None:
    filled = [group for group in groups if any(cell for role, cell in _cells(row, group).items() if role in ENDS)]
    if not filled:
        raise ValueError(f"{row.text.strip()[:40]!r} has no start tile and no end tile. Start a comment with #.")
    unnamed = [cell if not name else "" for cell, name in zip_longest(row.cells, header.cells, fillvalue="")]
    if stray := [cell for cell in unnamed[1:] if readings(cell) or PAIR.search(cell)]:  # the first may count the rows
        raise ValueError(f"{stray[0]!r} is under no column name. Name its column, or remove it.")
    spare = [cell for cell in unnamed if cell]
    for group in filled:
        fields = _cells(row, group)
        notes = [fields.get("label", ""), *(cell for cell in spare if not readings(cell) and len(filled) == 1)]
        found.add(row.where, fields | {"label": ", ".join(filter(None, notes))}, group.kind or kind)
