"""From a name, a path or text to a board: tells the formats apart and hands each to its reader."""

import codecs
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import TypeAlias

from snl import limits
from snl.checks import unknown
from snl.model.board import Board
from snl.paths import BOARDS
from snl.reading.columns import read_text
from snl.reading.documents import read_data, read_literal, read_toml
from snl.reading.findings import Findings, at

BoardLike: TypeAlias = Board | str | os.PathLike[str] | Mapping[int, int]
MARKS = {codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def shipped_boards() -> list[str]:
    return sorted((path.stem for path in BOARDS.glob("*.toml")), key=lambda name: (name != "standard", name))


def load_board(name_path_or_text: BoardLike, *, tiles: int | None = None) -> Board:
    """A shipped board by name, a board file by path, or jumps typed as text, such as "4:14, 17:7".

    `tiles` is the size of a board that does not state its own. Without either, it is taken to be 100.
    """
    given = name_path_or_text
    if isinstance(given, Board):
        if tiles not in (None, given.tiles):
            raise ValueError(f"The board has {given.tiles} tiles, but tiles={tiles} was given. Keep one.")
        return given
    if isinstance(given, Mapping | list | tuple):
        return read_data(given).board("", tiles)
    if not isinstance(given, str | os.PathLike):
        raise ValueError(f"Give a board's name, the path of its file, or its jumps as text, not {given!r}.")
    if isinstance(given, str) and given.strip().lower() in shipped_boards():
        return _from_file(BOARDS / f"{given.strip().lower()}.toml", tiles)
    path = Path(os.path.expanduser(given))  # noqa: PTH111
    if given and os.path.exists(path):  # noqa: PTH110  # unlike Path.exists, it takes any text
        return _from_file(path, tiles)
    if not isinstance(given, str) or re.fullmatch(r"(?:[^\n]*\.[A-Za-z]{2,7}|[^\n{]*[/\\][^\s]*)", given[-300:]):
        raise _no_file(path)
    if not re.search(r"\d[^\w]+(?:to )?\d|^\s*[{\[]|\n", given) or re.fullmatch(r"[A-Za-z][\w-]*", given):
        raise unknown("board", given, shipped_boards())
    with at("The board's text"):
        return _read(given, "").board("", tiles)


def from_bytes(content: bytes, filename: str, tiles: int | None = None) -> Board:
    """The board in a file's content."""
    path = Path(filename)
    with at(filename):
        if len(content) > limits.FILE_BYTES:
            raise ValueError(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes.")
        if content.startswith(b"PK\x03\x04"):
            from snl.reading.workbooks import read_workbook  # openpyxl is slow to import

            return _with_jumps(read_workbook(content)).board(path.stem, tiles)
        text, assumed = _decode(content)
        found = _read(text, path.suffix.lower())
        return replace(found, assumed=assumed + found.assumed).board(path.stem, tiles)


def _from_file(path: Path, tiles: int | None) -> Board:
    try:
        with path.open("rb") as file:
            size = min(path.stat().st_size or limits.FILE_BYTES, limits.FILE_BYTES)  # a pipe has no size
            return from_bytes(file.read(size + 1), str(path), tiles)
    except OSError as error:
        raise ValueError(f"{path}: cannot read the board file. {error.strerror}.") from None


def _no_file(path: Path) -> ValueError:
    neighbours = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
    nearest = get_close_matches(path.name, neighbours + shipped_boards(), n=1)
    return ValueError(f"There is no board file {str(path)!r}." + (f" Did you mean {nearest[0]!r}?" if nearest else ""))


def _decode(content: bytes) -> tuple[str, list[str]]:
    encoding = next((name for mark, name in MARKS.items() if content.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and content[:2].count(0) == 1:
        encoding = "utf-16-le" if content[0] else "utf-16-be"
    try:
        text, assumed = content.decode(encoding), []
    except UnicodeDecodeError:
        text, assumed = content.decode("cp1252", "replace"), ["The file is not UTF-8, so it is read as Windows-1252."]
    if "\0" in text.rstrip("\0"):
        raise ValueError("this is not a text file. Save the board as CSV, xlsx, TOML or JSON.")
    return text.rstrip("\0\x1a"), assumed


def _read(text: str, suffix: str) -> Findings:
    if len(text) > limits.FILE_BYTES:
        raise ValueError(f"it is longer than the limit of {limits.FILE_BYTES:,} characters.")
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    text = re.sub(r"\A(\s*)```\w*(\n(?s:.*))```\s*\Z", r"\1\2", text)  # pasted from Markdown
    code = re.sub(r"(?m)^[ \t]*(?:#|//).*", "", text).strip()
    if not code:
        return _with_jumps(Findings())
    sections = re.search(r"(?m)^\[[A-Za-z]+\][ \t]*\n\s*\"?\w+\"? *=|\Aformat *=", code)
    if suffix == ".toml" or sections:
        return read_toml(text)
    if suffix == ".json" or re.match(r"(?:\w+\s*=\s*)?(?:\{|\[\s*[\[\]({])|\w+\s*=\s*\[", code):
        return read_literal(text)
    return _with_jumps(read_text(text))


def _with_jumps(found: Findings) -> Findings:
    if not found.jumps:
        raise ValueError("no jumps were found. Write one a line, as 4,14. For a board with none, write {}.")
    return found
