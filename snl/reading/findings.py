"""What a reader found in a file, and the board made from it. Every error says where in the file its cause is."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from snl import limits
from snl.checks import whole
from snl.model.board import Board, add_jump
from snl.reading.vocabulary import kind_of

DEFAULT_TILES = 100


@contextmanager
def at(where: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{where}: {error}") from None


class Jump(NamedTuple):
    where: str
    start: object
    end: object
    kind: str | None = None
    label: str = ""


@dataclass
class Findings:
    jumps: list[Jump] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    title: str | None = None

    def set(self, setting: str, value: object) -> None:
        if setting in self.settings and self.settings[setting] != value:
            raise ValueError(f"{setting} is given twice, as {self.settings[setting]!r} and as {value!r}.")
        self.settings[setting] = value

    def add(self, where: str, fields: Mapping[str, object], kind: str | None) -> None:
        """Add a jump from its fields by role. Which of a top and a bottom is the start depends on its kind."""
        if said := str(fields.get("kind") or "").strip():
            kind = kind_of(said) or {"s": "snake", "l": "ladder"}.get(said.lower())
            if kind is None:
                raise ValueError(f"{said!r} is neither a snake nor a ladder.")
        if fields.keys() & {"head", "tail"} and not fields.keys() & {"start", "end"}:
            kind = kind or "snake"
        if kind is None and not fields.keys() & {"start", "end"}:
            raise ValueError("a top and a bottom could be a snake's or a ladder's. Say which, or use start and end.")
        top_is = "start" if kind == "snake" else "end"
        bottom_is = "end" if kind == "snake" else "start"
        meaning = {"top": top_is, "bottom": bottom_is, "head": "start", "tail": "end"}
        ends = {meaning.get(role, role): value for role, value in fields.items()}
        label = "" if fields.get("label") is None else str(fields["label"])
        self.jumps.append(Jump(where, ends.get("start"), ends.get("end"), kind, label))

    def board(self, name: str, tiles: int | None) -> Board:
        settings: dict[str, Any] = {"name": name if self.title is None else self.title} | self.settings
        size = settings["tiles"] = self._size(settings.pop("rows", None), tiles)
        if isinstance(settings.get("chain"), str):
            settings["chain"] = {"true": True, "false": False}.get(settings["chain"].lower(), settings["chain"])
        goal = Board({}, tiles=size, goal=settings.get("goal")).goal
        jumps: dict[int, int] = {}
        labels = dict(settings.pop("labels", {}))
        for jump in self.jumps:
            with at(jump.where):
                start, end = _tile(jump.start, "start", size), _tile(jump.end, "end", size)
                add_jump(jumps, start, end, size, goal)
                if jump.kind == ("snake" if end > start else "ladder"):
                    way = "up" if end > start else "down"
                    raise ValueError(f"it is called a {jump.kind}, but goes {way} from {start} to {end}.")
            if jump.label:
                labels[start] = jump.label
        board = Board(jumps, labels=labels, **settings)
        vars(board)["assumed"] = tuple(self.assumed)
        return board

    def _size(self, rows: object, asked: int | None) -> int:
        stated = self.settings.get("tiles")
        if rows is not None:
            if "columns" not in self.settings and stated is None:
                raise ValueError("the number of rows does not give the size. Add columns, or tiles.")
            if stated is None:
                stated = whole(rows, "rows", 1) * whole(self.settings["columns"], "columns", 1)
        if stated is None and asked is None:
            grid = re.search(r"\b(\d\d?) ?[x×] ?(\d\d?)\b", self.title or "")
            if grid and (size := int(grid[1]) * int(grid[2])) != DEFAULT_TILES:
                raise ValueError(
                    f"the title says {grid[0]}. If that is the size, give tiles={size}; else the true size."
                )
            self.assumed.append(f"No size was given, so the board is taken to have {DEFAULT_TILES} tiles.")
            return DEFAULT_TILES
        sizes = {whole(size, "The number of tiles", 1, limits.TILES) for size in (stated, asked) if size is not None}
        if len(sizes) > 1:
            raise ValueError(f"the board says that it has {stated} tiles, but tiles={asked} was given. Keep one.")
        return sizes.pop()


def readings(cell: object) -> set[int]:
    """The whole numbers that a cell could mean: none, one, or two for the likes of "1.000"."""
    text = unicodedata.normalize("NFKC", str(cell)).strip().removeprefix("=").strip("'\"")
    found = set()
    if match := re.fullmatch(r"(-?\d{1,18})(?:[.,]0*)?", text):
        found.add(int(match[1]))
    if match := re.fullmatch(r"([1-9]\d{0,2})[.,' ](\d{3})(?:[.,]0{1,2})?", text):
        found.add(int(match[1] + match[2]))
    if re.fullmatch(r"\d(?:[.,]\d{1,9})?[eE]\+?0?\d", text) and (number := Decimal(text.replace(",", "."))) % 1 == 0:
        found.add(int(number))
    return found


def numbers_in(cells: list[str]) -> int:
    return sum(bool(readings(cell)) for cell in cells)


def _tile(cell: object, role: str, tiles: int) -> int:
    if cell is None or cell == "":
        raise ValueError(f"the jump has no {role} tile.")
    possible = sorted(readings(cell))
    if not possible:
        raise ValueError(f"{str(cell)[:40]!r} is not a tile. A tile is a whole number.")
    if len(possible) > 1 and possible[1] <= tiles:
        raise ValueError(f"{cell!r} could be tile {possible[0]} or tile {possible[1]}. Write it with digits only.")
    return possible[0]
