"""One player's table of throws, seen only between turns."""

from dataclasses import replace

import numpy as np

from snl.engine.table import Table
from snl.engine.throw import State
from snl.markov.chain import Chain


def chain_of_turns(table: Table) -> Chain:
    moves, goal = table.moves, table.game.board.goal
    won = int(table.won.argmax())  # every win is this one
    endless = ~moves.reaches(~table.mid_turn)
    seen = ~table.won & (~table.mid_turn | endless)
    rows = sorted(np.flatnonzero(seen).tolist(), key=lambda row: (table.states[row][:4], -table.states[row].missing))
    labels = {row: _label(table.states[row]) for row in rows}
    if table.won.any():
        rows.insert(int(np.searchsorted(table.tile[rows], goal)), won)
    merged = replace(moves, target=np.where(table.won[moves.target], won, moves.target))
    return Chain._of(
        merged, table.seats[0], table.gains["turns"].ravel(), rows, [labels.get(row, goal) for row in rows]
    )


def _label(state: State) -> int | str:
    if state.mid_turn:
        return f"{state.tile}, throwing for ever"
    if state.missing:
        return f"{state.tile}, with {state.missing} to miss"
    return state.tile if state.entered else f"{state.tile}, waiting to enter"
