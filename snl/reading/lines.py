"""The grammar of one line of jumps: "4,14,Thrift", "3 22, 8 26", "Snake 2: 17 -> 7", "Snakes: 17:7, 62:19"."""

import re
from typing import NamedTuple

from snl.reading.findings import Findings, Jump, has_two_tiles, readings, refuse_asides
from snl.reading.vocabulary import KINDS, LETTERS, is_heading, kind_of, own_words, words

ARROW = r"\s*(?:[-–—=]*>|[→⟶➔:=–—-]|(?i:\b(?:goes )?(?:up |down )?to\b))\s*"
TILE = r"\d[^\s,;:=>→⟶➔–—()\[\]{}|\"-]*"
PAIR = re.compile(rf"(?<![\w.-])({TILE}){ARROW}({TILE})|[(\[]\s*({TILE})[,; ]+({TILE})\s*[)\]]")
BARE_PAIR = re.compile(r'[^\d"]*\d+[ ,]+\d+[^\d"]*')
BULLET = re.compile(r"^\s*(?:[-*•]|\d+\)|\d+\.(?=\s+\D*\d+\D+\d))\s+")
NUMBERED = re.compile(  # the 2 of "Snake 2: 62 to 19"
    rf"(?i)\b((?:{'|'.join(KINDS)}|jump)(?<!s)) *(?:#|no\.? *)?\d+(?: *[:)]|\. | [-–—] (?=\d+ *(?:to|->))| (?=from))"
    rf"(?= *(?:from )?\(?\d+(?:{ARROW}\d|[, ]+\d+\)?$))"
)
PUNCTUATION = ' \t,;|"{}[].'


class Row(NamedTuple):
    where: str
    cells: list[str]
    text: str


def read_jumps(row: Row, found: Findings, kind: str | None) -> str | None:
    """Returns the kind that holds for the next line."""
    text, *comment = re.split(r"\s(?:#|//)", NUMBERED.sub(r"\1 ", BULLET.sub("", row.text)), maxsplit=1)
    several = _bare_pairs(text)
    if has_two_tiles(row.cells) and not several:
        jumps, comment = [_from_cells(row.where, row.cells, kind, ", ")], []
    elif PAIR.search(text):
        jumps, kind = _from_pairs(row.where, text, kind)
    else:
        parts = [re.split(rf"(?<=\d){ARROW}$|[\s;|]+|,(?!0+\b)", part) for part in several or [text]]
        jumps = [_from_cells(row.where, part, kind, " ") for part in parts]
    if comment:
        found.comment(comment[0])
        if len(jumps) == 1 and not jumps[0].label:
            jumps = [jumps[0]._replace(label=comment[0].strip())]
    found.jumps += jumps
    return kind


def _bare_pairs(text: str) -> list[str]:
    """The pairs of "3 22, 8 26", "3,22; 8,26" or "3,22 8,26", with one mark within them and another between."""
    for between in (";", ",", r"(?<=\d)\s+(?=\d)"):
        parts = [part for part in re.split(between, text) if part.strip()]
        decimals = len(parts) == 2 and has_two_tiles(parts)  # as in "8,0;26,0"
        if len(parts) > 1 and all(map(BARE_PAIR.fullmatch, parts)) and not decimals:
            return [part.replace(",", " ") for part in parts]
    return []


def _from_cells(where: str, cells: list[str], kind: str | None, joiner: str) -> Jump:
    """A start and an end, with perhaps a kind and a label on either side."""
    named = [cell for cell in cells if cell.lower().rstrip(":") in KINDS or cell.lower() in ("s", "l")][:1]
    rest = [cell for cell in cells if cell and cell not in named]
    first = next((place for place, cell in enumerate(rest) if re.search(r"\d", cell)), 0)
    first = min(first, max(len(rest) - 2, 0))
    start, end, *after = [*rest[first:], "", ""]
    refuse_asides([joiner.join(rest[:first]) or start, *after])
    if any(readings(cell) or PAIR.search(cell) for cell in after):
        raise ValueError(
            "there are more than two numbers, so it is not clear which make a jump. "
            "Name the columns start and end, or write each jump as start:end."
        )
    said = kind_of(named) or LETTERS.get("".join(named).lower())
    return Jump(where, start, end, said or kind, joiner.join(filter(None, rest[:first] + after)))


def _from_pairs(where: str, text: str, kind: str | None) -> tuple[list[Jump], str | None]:
    """Jumps written as start:end or the like. The words between them are kinds or labels."""
    pairs, (before, *afters) = list(PAIR.finditer(text)), PAIR.split(text)[:: PAIR.groups + 1]
    for gap in (before, *afters):
        # Whatever might be a mistyped jump must not pass for a label. A lone jump's may be "Rule 5".
        lead, *numbers = re.split(r"\d+", gap)
        is_label = len(pairs) == len(numbers) == 1 and gap is not before and own_words(lead) and lead[0] in " \t("
        has_arrow = re.search(r"\w\s*(?:[:→]|[-=]>)", gap) and gap is not before and not is_heading(gap)
        if (numbers and not is_label) or has_arrow:
            stray = gap.strip(PUNCTUATION)[:40]
            raise ValueError(f"{stray!r} is an unfinished jump, or not part of a jump. Write each as start:end.")
    if len(pairs) == 1 and _might_be_prose(before, pairs[0][0], afters[0]):
        raise ValueError(f"{text.strip()[:50]!r} could be a jump or a remark. Write 4 -> 14, or a remark after #.")
    if signed := next((pair[0] for pair in pairs if re.search(r"\s-\d", pair[0])), None):
        raise ValueError(f"{signed!r} could be a distance or a tile. Write the start and the end, as 17 -> 7.")
    jumps, said = [], kind
    for pair, lead, after in zip(pairs, [before, *afters], afters, strict=False):
        refuse_asides([lead if pair is pairs[0] or ":" in lead else "", pair[0], after])
        if is_heading(lead):
            said = kind_of(lead)
            kind = said if lead.rstrip().endswith("s:") else kind  # "Snakes:" holds for later lines, "snake" does not
        start, end = (tile.rstrip(".") for tile in pair.groups() if tile)
        last_word = kind_of(after) if pair is pairs[-1] and is_heading(after) else None
        label = _label(after) or (_label(before) if len(pairs) == 1 else "")
        jumps.append(Jump(where, start, end, last_word or said, label))
    return jumps, kind


def _might_be_prose(before: str, pair: str, after: str) -> bool:
    """Such as "For ages 5-7" or "2-4 players". A true arrow leaves no doubt."""
    if re.search("[>→⟶➔]", pair) or (is_heading(before) and kind_of(before)):
        return False
    prose_before = set(words(before)) - {"from", "jump", "square", "tile"}
    return bool(prose_before) or (":" not in pair and _label(after)[:1].islower())


def _label(gap: str) -> str:
    if is_heading(gap) or not set(words(gap)) - {"and", "from", "jump"}:
        return ""
    label = gap.strip(PUNCTUATION + ":-–")
    return label[1:-1] if label[0] + label[-1] == "()" else label
