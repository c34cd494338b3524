"""What the draft says of its alternative board, and the stand-ins fitted to that."""

from typing import Any

import pandas as pd

from snl.engine.game import Game
from snl.engine.solver import solve
from snl.model.board import Board
from snl.paths import BOARDS
from snl.reading.load import load_board
from snl.study.brief import as_targets
from snl.study.experiment import DRAFT_GAMES, DRAFT_SAMPLES, meaning, published

TABLES = ("table6_turns_by_board", "table7_encounters_by_board", "table8_final_position_by_board")


def stand_ins() -> list[Board]:
    return [load_board("alternative-stand-in"), *map(load_board, sorted(BOARDS.glob("stand-ins/*.toml")))]


def is_stand_in(board: Board) -> bool:
    return board.source.startswith("A stand-in")


def targets() -> dict[str, tuple[float, float]]:
    """The shortest game, and each mean and deviation to within one standard error."""
    draft: dict[Any, float] = pd.concat([published(table).T["alternative"] for table in TABLES]).to_dict()
    exact = solve(Game(board="alternative-stand-in"))  # for the fourth moments, which the draft does not give
    ranges = {"shortest": (draft["moves_min"], draft["moves_min"])}
    for column, value in draft.items():
        metric, statistic = meaning(column)
        if statistic in ("mean", "std"):
            chances, (mean, std) = exact.distribution(metric), exact.moments(metric)
            kurtosis = ((chances.index.to_numpy() - mean) / std) ** 4 @ chances.to_numpy()
            error = draft[column.replace("_ave", "_std")] / (DRAFT_SAMPLES * DRAFT_GAMES) ** 0.5
            error *= 1 if statistic == "mean" else (kurtosis - 1) ** 0.5 / 2
            ranges[f"{metric}_{statistic}"] = (round(value - error, 6), round(value + error, 6))
    return ranges


def fits_the_draft(board: Board) -> bool:
    game = Game(board=board)
    exact = solve(game)
    return (
        len(board.snakes) == len(board.ladders) == 12
        and sum(start > 94 for start in board.snakes) == 1
        and 100 not in board.ladders.values()
        and all(target.miss(target.measure(exact)) == 0 for target in as_targets(targets(), game))
    )
