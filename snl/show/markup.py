"""Plain text and tables, set as Markdown, HTML or CSV so that text stays text."""

import re
from html import escape
from numbers import Integral, Real

import pandas as pd

from snl.show.words import amount

LEFT = ' style="text-align:left"'
MOST_ROWS = 120  # shown in a notebook; the saved table is whole


def markdown(text: str) -> str:
    text = " ".join(text.split())
    marks = r"[\\`*\[\]<>#|~&$@]|(?<!\w)_|_(?!\w)|^[-+=_]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )|:(?=//)|(?<=www)\."
    escaped = re.sub(marks, lambda mark: f"&#{ord(mark[0])};", text)
    return escaped.replace("&#36;", "<span>&#36;</span>")  # else MathJax would pair two dollars up


def html_table(table: pd.DataFrame, places: int) -> str:
    def cell(value: object, column: object) -> str:
        if isinstance(value, bool) or not isinstance(value, Real):
            text = "–" if value is None or value is pd.NA else str(value)
            return f"<td{LEFT}>{escape(text)}</td>"
        whole = isinstance(value, Integral) or (str(column).endswith(("_max", "_min")) and value % 1 == 0)
        return f"<td>{amount(float(value), 0 if whole else 1 if str(column).rsplit('_')[-1] == 'z' else places)}</td>"

    aligned = ["" if pd.api.types.is_any_real_numeric_dtype(kind) else LEFT for kind in table.dtypes]
    names = [escape(str(name)).replace("draft_", "draft_<wbr>") for name in table.columns]
    head = "".join(f"<th{side}>{name}</th>" for name, side in zip(names, aligned, strict=True))
    rows = [
        f"<tr>{''.join(cell(value, column) for value, column in zip(row, table.columns, strict=True))}</tr>\n"
        for row in table.head(MOST_ROWS).itertuples(index=False)
    ]
    if len(table) > MOST_ROWS:
        rows.append(f'<tr><td colspan="{len(table.columns)}">and {len(table) - MOST_ROWS:,} more rows</td></tr>\n')
    return f'<table class="mathjax_ignore tex2jax_ignore">\n<thead><tr>{head}</tr></thead>\n{"".join(rows)}</table>'


def csv(table: pd.DataFrame) -> bytes:
    """Rounded, since the last digits differ between processors. A spreadsheet takes no text in it for a formula."""

    def cell(value: object) -> object:
        if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
            return f"'{value}"
        if isinstance(value, float) and value == value:
            return f"{round(float(f'{value:.11g}'), 8) + 0.0:.11g}"
        return value

    written = table.astype(object).map(cell).rename(columns=lambda name: str(cell(name)))
    return written.to_csv(index=False, lineterminator="\n").encode()


def flat(table: pd.DataFrame) -> pd.DataFrame:
    """With a named index as ordinary columns."""
    return table.reset_index(drop=not any(table.index.names))


def number(name: str) -> str:
    """ "Table 3" for table3_turns, and "Figure B1" for figB1_board."""
    numbered = re.match(r"(table|fig)([A-Z]?)0*(\d+b?)_", name)
    return f"{'Table' if numbered[1] == 'table' else 'Figure'} {numbered[2]}{numbered[3]}" if numbered else ""
