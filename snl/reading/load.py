"""From a name, a path or text to a board: tells the formats apart and hands each to its reader."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import TypeAlias

from snl import limits
from snl.checks import SizeError, unknown
from snl.model.board import Board
from snl.paths import BOARDS
from snl.reading.documents import read_data, read_document
from snl.reading.findings import Findings, at
from snl.reading.remarks import holds_a_jump
from snl.reading.rows import read_rows
from snl.reading.splitting import split_rows
from snl.reading.syntax import STRING, Pairs, parse_literal, parse_toml, parse_yaml

BoardLike: TypeAlias = Board | str | os.PathLike[str] | Mapping[int, int]
ALTERNATIVE = "alternative"  # the draft's second board, if a reader has typed it in
STAND_IN = "alternative-stand-in"
COPY_OUT = "Copy out the jumps alone, one a line, as 4,14."
XML = re.compile(r"\s*<[?!A-Za-z]")
ONLY_YAML = re.compile(r"(?m)^ *- +(?:\{|[A-Za-z]+: .*\n +[A-Za-z]+: )|^(?:miss|again|labels): *(?:[\[{]|\n +[-\d])")
PROGRAM = re.compile(
    r"(?m)^[ \t]*(?:import [\w{]|from [\w.]+ import |#include|export default|module\.exports|public |private |int\b)"
    r"|^[ \t]*(?:(?:def|function|func|fn|class) \w+ ?[({:]|(?:for|while|if) ?\(|(?:print\w*|\w+\.\w+)\()"
    r"|(?:=|<-) ?(?:new )?[A-Za-z][\w.<>,]{0,40}\(|\w\[\w*\] ?=|\b(?:const|let|var|val) \w+ ?:"
)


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
    if isinstance(given, str) and given.strip().lower() in (*shipped_boards(), ALTERNATIVE):
        return _from_file(_shipped(given.strip().lower()), tiles)
    path = Path(os.path.expanduser(given))  # noqa: PTH111
    if given and os.path.exists(path):  # noqa: PTH110  # unlike Path.exists, it takes any text
        return _from_file(path, tiles)
    if not isinstance(given, str) or re.fullmatch(r"(?:[^\n]*\.[A-Za-z]{2,7}|[^\n{<]*[/\\][^\s]*)", given[-300:]):
        raise _no_file(path)
    if re.fullmatch(r"[A-Za-z][\w-]*|\d{4}|[^\d\n{\[]+\d*", given) and not re.match(r"(?i)(snake|ladder) \d", given):
        raise unknown("board", given, [*shipped_boards(), ALTERNATIVE])
    return from_text(given, tiles)


def from_text(text: str, tiles: int | None = None, *, called: str = "The board's text") -> Board:
    """The board that typed text describes. The text is never taken for a name or a path."""
    with at(called), _unless_a_program(text):
        return _read(text, "").board("", tiles)


def from_bytes(content: bytes, filename: str, tiles: int | None = None) -> Board:
    """The board in a file's content."""
    path = Path(filename)
    with at(filename):
        if len(content) > limits.FILE_BYTES:
            raise ValueError(f"the file is larger than the limit of {limits.FILE_BYTES:,} bytes.")
        if content.startswith(b"PK\x03\x04"):
            from snl.reading.workbooks import read_workbook  # openpyxl is slow to import

            return _with_jumps(read_workbook(content)).board(path.stem, tiles)
        from bs4 import UnicodeDammit

        # As user_encodings they yield to a byte-order mark, without which big-endian UTF-16 is garbled.
        decoded = UnicodeDammit(content or b" ", user_encodings=[json.detect_encoding(content), "windows-1252"])
        text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
        with _unless_a_program(text):
            found = _read(text, path.suffix.lower())
            if not encoding.startswith("utf"):
                found.assumed.insert(0, f"The file is not UTF-8, so it is read as {encoding.title()}.")
            return found.board(path.stem, tiles)


@contextmanager
def _unless_a_program(text: str) -> Iterator[None]:
    """If a program cannot be read, the cause is that it is one, and not the first line that fails."""
    try:
        yield
    except SizeError:
        raise
    except ValueError:
        if PROGRAM.search(re.sub(STRING, "", text[:5000])):  # a program shows itself early
            raise ValueError(f"this is a program, and not a board. {COPY_OUT}") from None
        raise


def _shipped(name: str) -> Path:
    path = BOARDS / f"{name}.toml"
    if path.exists():
        return path
    for misnamed in BOARDS.glob("*"):
        if misnamed.name.lower().startswith(f"{ALTERNATIVE}."):  # as when an editor adds .txt
            raise ValueError(f"The draft's second board must be saved as {path.name}, not as {misnamed.name}.")
    return BOARDS / f"{STAND_IN}.toml"


def _from_file(path: Path, tiles: int | None) -> Board:
    try:
        with path.open("rb") as file:
            size = min(path.stat().st_size or limits.FILE_BYTES, limits.FILE_BYTES)  # a pipe has no size
            content = file.read(size + 1)
    except OSError as error:
        raise ValueError(f"{path}: cannot read the board file. {error.strerror}.") from None
    if path.parent == BOARDS and tiles is None:
        return _read_once(content, str(path))
    return from_bytes(content, str(path), tiles)


@cache
def _read_once(content: bytes, filename: str) -> Board:
    """Every `Game()` needs a shipped board, and reading one takes longer than all the rest."""
    return from_bytes(content, filename)


def _no_file(path: Path) -> ValueError:
    neighbours = os.listdir(path.parent) if os.path.isdir(path.parent) else []  # noqa: PTH112, PTH208
    nearest = get_close_matches(path.name, neighbours + shipped_boards(), n=1)
    return ValueError(f"There is no board file {str(path)!r}." + (f" Did you mean {nearest[0]!r}?" if nearest else ""))


def _read(text: str, suffix: str) -> Findings:
    if len(text) > limits.FILE_BYTES:
        raise ValueError(f"it is longer than the limit of {limits.FILE_BYTES:,} characters.")
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff").rstrip("\0\x1a"))
    if "\0" in text:
        raise ValueError("this is not a text file. Save the board as CSV, xlsx, TOML or JSON.")
    text = re.sub(r"\A(\s*)```\w*(\n(?s:.*))```\s*\Z", r"\1\2", text)  # pasted from Markdown
    code = re.sub(r"(?m)^[ \t]*(?:#|//).*", "", text).strip()
    if not code:
        return _with_jumps(Findings())
    if XML.match(code):
        raise ValueError(f"this is XML or HTML, which is not read. {COPY_OUT}")
    sections = re.search(r"(?m)^\[[A-Za-z]+\][ \t]*\n\s*\"?\w+\"? *=|\Aformat *=", code)
    if suffix == ".toml" or sections:
        return read_document(text, parse_toml)
    if suffix == ".json" or re.match(r"\{|\[\s*[\[\]({]|(?:\w+ ){0,2}\w+\s*=\s*[\[{]", code) or _assigns_lists(code):
        return read_document(text, parse_literal)
    if run := re.search(r"(?<!\d)\d{100}|(?<! ) {2000}", text):  # no board has these, and they slow the patterns
        line = text.count("\n", 0, run.start()) + 1
        raise ValueError(f"line {line}: it has a run of over {len(run[0]) - 1:,} digits or spaces.")
    is_yaml = suffix in (".yaml", ".yml") and re.search(r"(?m):(?:\s|$)|^ *- ", code)  # else it is one long scalar
    if is_yaml or ONLY_YAML.search(code):
        return _read_yaml(text)
    return _read_lines(text)


def _assigns_lists(code: str) -> bool:
    """True of "players = 4" and then "jumps = {4: 14}", but not if typed lines stand among them."""
    if re.match(r"(?:\w+ ){0,2}\w+ *=", code) and re.search(r"= *[\[{]", code):
        with suppress(ValueError, RecursionError):
            return isinstance(parse_literal(code), Pairs)
    return False


def _read_lines(text: str) -> Findings:
    return _with_jumps(read_rows(split_rows(text), Findings()))


def _read_yaml(text: str) -> Findings:
    try:
        found = read_document(text, parse_yaml)
    except ValueError:
        if re.search(r"(?m)^ *\d+(?::|, ?| +|\D*> ?)\d", text):  # "4:14" or "4 14" is a typed line, and not YAML
            return _read_lines(text)
        raise
    notes = dict(re.findall(r"(?m)^[ -]*(\d+): *\d+ +# *(.*\S)", text))  # "4: 14  # Thrift", as in typed text
    notes = {start: note for start, note in notes.items() if not holds_a_jump(note)}
    found.jumps = [jump._replace(label=jump.label or notes.get(str(jump.start), "")) for jump in found.jumps]
    return found


def _with_jumps(found: Findings) -> Findings:
    if not found.jumps:
        raise ValueError("no jumps were found. Write one a line, as 4,14. For a board with none, write {}.")
    return found
