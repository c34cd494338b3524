"""Boards typed as lines with no column names: "4,14", "17 -> 7 Pride", "Snakes: 17:7, 62:19"."""

import re
from typing import NamedTuple

from snl.reading.findings import Findings, Jump, at, numbers_in, readings
from snl.reading.vocabulary import FILLER, KINDS, is_heading, kind_of, setting_of, words

ARROW = r"\s*(?:[-–—=]*>|[→⟶➔:=–—-]|(?i:\b(?:goes )?(?:up |down )?to\b))\s*"
TILE = r"\d[^\s,;:=>→⟶➔–—()\[\]{}|\"-]*"
PAIR = re.compile(rf"(?<![\w.-])({TILE}){ARROW}({TILE})|[(\[]\s*({TILE})[,; ]+({TILE})\s*[)\]]")
PUNCTUATION = ' \t,;|"{}[].'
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
                columns = cells if {"snake", "ladder"} <= set(map(kind_of, cells)) else columns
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
    several = any(re.fullmatch(r"\d+ *; *\d+|\(\s*\d+", cell) for cell in cells)  # as in "4,14; 17,7"
    if numbers_in(cells) >= 2 and not several:
        found.jumps.append(_from_cells(row.where, cells, kind))
        return kind
    text, *comment = re.split(r"\s(?:#|//)", BULLET.sub("", row.text), maxsplit=1)
    if PAIR.search(text):
        jumps, kind = _from_pairs(row.where, text, kind)
    elif len(cells) > 1 and " " not in cells[0] and not several:
        jumps = [_from_cells(row.where, cells, kind)]
    else:
        parts = [part.replace(",", " ").split() for part in re.split(";" if ";" in text else ",", text)]
        jumps = [_from_cells(row.where, part, kind, " ") for part in parts if part]
    if comment and len(jumps) == 1 and not jumps[0].label:
        jumps = [jumps[0]._replace(label=comment[0].strip())]
    found.jumps += jumps
    return kind


def _from_pairs(where: str, text: str, kind: str | None) -> tuple[list[Jump], str | None]:
    """Jumps written as start:end or the like. The words between them are kinds or labels."""
    pairs, (before, *afters) = list(PAIR.finditer(text)), PAIR.split(text)[:: PAIR.groups + 1]
    for gap in (before, *afters):
        # Whatever might be a mistyped jump must not pass for a label.
        numbers = len(re.findall(r"\d+", gap))
        lone_label = len(pairs) == 1 and gap is not before and numbers == 1 and re.match(r"[\s(]+[^\W\d]", gap)
        if (numbers and not lone_label) or (
            re.search(r"\w\s*(?:[:→]|[-=]>)", gap) and gap is not before and not is_heading(gap)
        ):
            raise ValueError(f"{gap.strip(PUNCTUATION)[:40]!r} is not part of a jump. Write each as start:end.")
    if len(pairs) == 1 and _might_be_prose(before, pairs[0][0], afters[0]):
        raise ValueError(
            f"{text.strip()[:50]!r} could be a jump or a remark. Write a jump as 4 -> 14, a remark after #."
        )
    if signed := next((pair[0] for pair in pairs if re.search(r"\s-\d", pair[0])), None):
        raise ValueError(f"{signed!r} could be a distance or a tile. Write the start and the end, as 17 -> 7.")
    jumps, said = [], kind
    for pair, lead, after in zip(pairs, [before, *afters], afters, strict=False):
        if is_heading(lead):
            said = kind_of(lead)
            kind = said if lead.rstrip().endswith("s:") else kind  # "Snakes:" holds for later rows, "snake" does not
        start, end = (tile.rstrip(".") for tile in pair.groups() if tile)
        last_word = kind_of(after) if pair is pairs[-1] and is_heading(after) else None
        label = _label(after) or (_label(before) if len(pairs) == 1 else "")
        jumps.append(Jump(where, start, end, last_word or said, label))
    return jumps, kind


def _might_be_prose(before: str, pair: str, after: str) -> bool:
    """Such as "For ages 5-7" or "2-4 players". A true arrow leaves no doubt."""
    if re.search("[>→⟶➔]", pair) or (is_heading(before) and kind_of(before)):
        return False
    return bool(set(words(before)) - {"from", "jump", "square", "tile"}) or (
        ":" not in pair and _label(after)[:1].islower()
    )


def _label(gap: str) -> str:
    if is_heading(gap) or not set(words(gap)) - {"and", "from"}:
        return ""
    label = gap.strip(PUNCTUATION + ":-–")
    return label[1:-1] if label[0] + label[-1] == "()" else label


def _from_cells(where: str, cells: list[str], kind: str | None, joiner: str = ", ") -> Jump:
    """A start and an end, with perhaps a kind and a label on either side."""
    named = [cell for cell in cells if cell.lower().rstrip(":") in KINDS or cell.lower() in ("s", "l")][:1]
    rest = [cell for cell in cells if cell not in named]
    first = next((place for place, cell in enumerate(rest) if re.search(r"\d", cell)), 0)
    first = min(first, max(len(rest) - 2, 0))
    start, end, *after = [*rest[first:], "", ""]
    if any(readings(cell) or PAIR.search(cell) for cell in after):
        raise ValueError(
            "there are more than two numbers, so it is not clear which make a jump. "
            "Name the columns start and end, or write each jump as start:end."
        )
    said = kind_of(named) or {"s": "snake", "l": "ladder"}.get("".join(named).lower())
    return Jump(where, start, end, said or kind, joiner.join(cell for cell in rest[:first] + after if cell))
