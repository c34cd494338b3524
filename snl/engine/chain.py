"""Sums over a whole game, by one linear solve.

If Q holds the chances of going from state to state, N = (I - Q)^-1 holds the expected visits to each state from each
state. N r totals a reward r over the rest of the game, and x N counts the visits of a player who starts as x.
"""

from typing import Any

import numpy as np
from scipy.sparse import eye_array
from scipy.sparse.linalg import splu

from snl.engine.elimination import Elimination
from snl.engine.table import Array, Table
from snl.limits import TooLongError

LONGEST_FOR_LU = 1e7  # LU loses about as many digits as the mean number of throws has
ELIMINATION_BUDGET = 20_000_000


def factor(moves: Any) -> Any:
    """The LU factors of I - Q, which needs no pivoting.

    Q must have a row for each state left. Many states can lead to one, such as the restart tile, and SuperLU copes with
    such a dense column, where a dense row would fill its factors.
    """
    return splu((eye_array(moves.shape[0], format="csr") - moves).tocsc(), diag_pivot_thresh=0)


class Chain:
    """Throws have the given `probability`. Those marked in `followed` go on, and the rest stop."""

    def __init__(self, table: Table, probability: Array, followed: Array) -> None:
        followed = np.broadcast_to(followed, table.after.shape)
        matrix = table.matrix(probability * followed)
        self._elimination: Elimination[float] | None = None
        try:
            self._lu = factor(matrix)
            lengths = self.total(np.ones(len(table)))
            if lengths.min() > 0.5 and lengths.max() < LONGEST_FOR_LU:
                return
        except (RuntimeError, TooLongError):  # singular, as far as floats can tell
            pass
        lists = matrix.tolil()
        rows = [
            dict(zip(targets, chances, strict=True)) for targets, chances in zip(lists.rows, lists.data, strict=True)
        ]
        exits = (probability * ~followed).sum(axis=1).tolist()
        self._elimination = Elimination(rows, exits, np.argsort(-table.tile).tolist(), ELIMINATION_BUDGET)

    def total(self, reward: Array) -> Array:
        """From each state, the expected sum of `reward` over the states visited."""
        return self._solve(reward, forward=False)

    def visits(self, start: Array) -> Array:
        """The expected visits to each state of a player who starts with the distribution `start`."""
        return self._solve(start, forward=True)

    def _solve(self, values: Array, *, forward: bool) -> Array:
        if self._elimination is None:
            return np.asarray(self._lu.solve(values, "T" if forward else "N"))
        solved = np.array(self._elimination.solve(values.tolist(), transposed=forward))
        if not np.isfinite(solved).all():
            raise TooLongError("This game is so long that its results overflow a floating-point number.")
        return solved


def winning_chances(table: Table) -> Array:
    """From each state, the chance of ever winning when playing alone."""
    open_ = ~table.sure & ~table.stuck
    if not open_.any():
        return table.sure.astype(float)
    chances = Chain(table, table.probability, open_[:, None]).total(table.sure.astype(float))
    return np.where(open_, chances.clip(0, 1), table.sure)
