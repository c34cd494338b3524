"""Boards typed as lines with no column names: "4,14", "17 -> 7 Pride", "Snakes: 17:7, 62:19"."""

import re
from typing import NamedTuple

from snl.reading.findings import Findings, Jump, at, numbers_in, readings
from snl.reading.vocabulary import FILLER, KINDS, is_heading, kind_of, role_of, setting_of, words

ARROW = r"\s*(?:[-–—=]*>|[→⟶➔:=–—-]|(?i:\b(?:goes )?(?:up |down )?to\b))\s*"
TILE = r"\d[^\s,;:=>→⟶➔–—()\[\]{}|\"-]*"
PAIR = re.compile(rf"(?<![\w.-])({TILE}){ARROW}({TILE})|[(\[]\s*({TILE})[,; ]+({TILE})\s*[)\]]")
BULLET = re.compile(r"^\s*(?:[-*•]|\d+\)|\d+\.(?=\s+\D*\d+\D+\d))\s+")


class Row(NamedTuple):
    where: str
    cells: list[str]
    text: str


def read_lines(rows: list[Row], found: Findings) -> None:
    kind, columns = None, None
    for row in rows:
        with at(row.where):
            cells = [cell for cell in row.cells if cell]
            if (aside := read_aside(row, found)) is not None:
                kind = kind_of(aside) if is_heading(aside) else kind
            elif not found.jumps and is_title(row):
                read_title(row, found)
                columns = cells
            else:
                kind = _read_jumps(row, found, kind)
                if (
                    columns
                    and len(columns) == len(cells) > 1
                    and not found.jumps[-1].kind
                    and not PAIR.search(row.text)
                ):
                    raise ValueError(f"it is not clear which of {columns} above is the start. Name them start and end.")
                columns = None


def read_aside(row: Row, found: Findings) -> str | None:
    """The text of a row that holds no jump by design: a blank, a rule, a comment, a heading or a setting."""
    text = " ".join(cell for cell in row.cells if cell)
    if not re.search(r"\w", text):
        return ""
    bare = row.text.strip(' \t,;|#/"')
    setting = re.fullmatch(r"([A-Za-z_ ]+?)\"?\s*[:=,;|\t][\s\"]*(.+)|([A-Za-z]+) +(\d+)|(\d+) +(tiles|squares)", bare)
    if setting:
        key, value = setting[1] or setting[3] or setting[6], setting[2] or setting[4] or setting[5]
        remark = text.startswith(("#", "//")) and not readings(value)
        if (name := setting_of(key)) and not remark:
            found.set(name, value)
            return ""
    if re.match(r"#(?!\w+[!?/])|//", text) or (is_heading(text) and not re.search(r"\d", text)):
        return text
    return None


def is_title(row: Row) -> bool:
    """Whether a row above the jumps is prose, and not a jump with a slip in it."""
    cells = [cell for cell in row.cells if cell]
    if not re.search(r"\d", row.text):
        return True
    said = [word for word in words(row.text) if word not in KINDS and word not in FILLER and word != "to"]
    undated = re.sub(r"\d+([-/.])\d+\1\d+(?:[ T][\d:]+)?|\d+ ?[x×] ?\d+|\b(?:1[89]|20)\d\d\b", "", row.text)
    numbers = re.findall(r"\d+", undated)
    slip = len(numbers) > 1 or (bool(numbers) and (len(cells) > 1 or row.text.strip()[0].isdigit()))
    return not slip and len("".join(said) if numbers else "".join(words(row.text))) > 3


def read_title(row: Row, found: Findings) -> None:
    title = ", ".join(cell for cell in row.cells if cell)
    found.assumed.append(f"{row.where[0].upper()}{row.where[1:]}, {title[:80]!r}, is taken as a title, not as a jump.")
    if found.title is None:
        found.title = title


def _read_jumps(row: Row, found: Findings, kind: str | None) -> str | None:
    """Returns the kind that holds for the next row."""
    cells = [cell for cell in row.cells if cell]
    several = any(re.fullmatch(r"\d+ *; *\d+|\(\s*\d+", cell) for cell in cells)  # "4,14; 17,7" or "(4, 14), (17, 7)"
    if numbers_in(cells) >= 2 and not several:
        found.jumps.append(_from_cells(row.where, cells, kind))
        return kind
    text = BULLET.sub("", row.text)
    text, *comment = re.split(r"\s(?:#|//)", text, maxsplit=1)
    pairs = list(PAIR.finditer(text))
    if not pairs:
        parts = [part.replace(",", " ").split() for part in re.split(";" if ";" in text else ",", text)]
        for part in [cells] if len(cells) > 1 and " " not in cells[0] and not several else filter(None, parts):
            jump = _from_cells(row.where, part, kind, " ")
            found.jumps.append(jump._replace(label=jump.label or "".join(comment).strip()))
        return kind
    gaps = [text[a:b] for a, b in zip([0, *(p.end() for p in pairs)], [*(p.start() for p in pairs), None], strict=True)]
    gaps = [gap.strip(' \t,;|"{}[].') for gap in gaps]
    said, first = kind, len(found.jumps)
    for number, gap in enumerate(gaps):
        last = number == len(pairs)
        if re.search(r"\d", gap) and (not last or re.match(r"\W*\d", gap) or len(pairs) > 1):
            raise ValueError(f"{gap[:40]!r} is not part of a jump. Write each as start:end.")
        if is_heading(gap) and last:
            found.jumps[-1] = found.jumps[-1]._replace(kind=kind_of(gap))
        elif is_heading(gap):
            said = kind_of(gap)
            kind = said if gap.endswith(":") and "s" in (word[-1] for word in words(gap)) else kind
        elif set(words(gap)) - {"and", "from"} or (last and gap):
            label = gap.strip(" :-–").removeprefix("(").removesuffix(")")
            if number:
                found.jumps[-1] = found.jumps[-1]._replace(label=label)
            else:
                comment = [label]
        if not last:
            start, end = (tile.rstrip(".") for tile in pairs[number].groups() if tile)
            found.jumps.append(Jump(row.where, start, end, said))
    if comment and len(pairs) == 1 and not found.jumps[first].label:
        found.jumps[first] = found.jumps[first]._replace(label=comment[0].strip())
    return kind


def _from_cells(where: str, cells: list[str], kind: str | None, joiner: str = ", ") -> Jump:
    """A start and an end, with perhaps a kind and a label on either side."""
    named = [cell for cell in cells if cell.lower().rstrip(":") in KINDS or cell.lower() in ("s", "l")][:1]
    rest = [cell for cell in cells if cell not in named]
    first = next((place for place, cell in enumerate(rest) if re.search(r"\d", cell)), 0)
    first = min(first, max(len(rest) - 2, 0))
    start, end, *after = [*rest[first:], "", ""]
    if after and readings(after[0]):
        raise ValueError(
            "there are more than two numbers, so it is not clear which make a jump. "
            "Name the columns start and end, or write each jump as start:end."
        )
    said = kind_of(named) or {"s": "snake", "l": "ladder"}.get("".join(named).lower())
    return Jump(where, start, end, said or kind, joiner.join(cell for cell in rest[:first] + after if cell))
