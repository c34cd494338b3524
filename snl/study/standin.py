"""The stand-ins for the draft's alternative board. `data/fit_stand_ins.py` fits them."""

from snl.model.board import Board
from snl.paths import BOARDS
from snl.reading.load import load_board


def stand_ins() -> list[Board]:
    return [load_board("alternative-stand-in"), *map(load_board, sorted(BOARDS.glob("stand-ins/*.toml")))]


def is_stand_in(board: Board) -> bool:
    return board.source.startswith("A stand-in")
