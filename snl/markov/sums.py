"""Sums over a whole game, by one linear solve.

If Q holds the chances of going from state to state, N = (I - Q)^-1 holds the expected visits to each state from each
state. N r totals a reward r over the rest of the game, and x N counts the visits of a player who starts as x.
"""

from typing import Any

import numpy as np
from scipy.sparse import eye_array
from scipy.sparse.linalg import splu

from snl.limits import TooLongError
from snl.markov.elimination import Elimination
from snl.markov.moves import Array, Moves

LONGEST_FOR_LU = 1e7  # LU loses about as many digits as the mean number of moves has
ELIMINATION_BUDGET = 20_000_000


def most_steps(entries: int) -> int:
    """How many products with a matrix of so many entries fit in a few seconds."""
    return min(200_000, 3 * 10**9 // max(entries, 1))


def factor(moves: Any) -> Any:
    """The LU factors of I - Q, which needs no pivoting.

    Q must have a row for each state left. Many states can lead to one, such as the restart tile, and SuperLU copes with
    such a dense column, where a dense row would fill its factors.
    """
    return splu((eye_array(moves.shape[0], format="csr") - moves).tocsc(), diag_pivot_thresh=0)


class Sums:
    """Moves have the given `chance`. Those marked in `followed` go on, and the rest stop.

    With `series`, N is not factored, but summed as I + Q + Q² + ...
    """

    def __init__(self, moves: Moves, chance: Array, followed: Array, *, series: bool = False) -> None:
        matrix = moves.matrix(chance * followed)
        self._elimination: Elimination[float] | None = None
        self._series = matrix if series else None
        if series:
            return
        try:
            self._lu = factor(matrix)
            lengths = self.total(np.ones(len(moves)))
            if lengths.min() > 0.5 and lengths.max() < LONGEST_FOR_LU:
                return
        except (RuntimeError, TooLongError):  # singular, as far as floats can tell
            pass
        lists = matrix.tolil()
        rows = [
            dict(zip(targets, chances, strict=True)) for targets, chances in zip(lists.rows, lists.data, strict=True)
        ]
        exits = moves.by_source(chance * ~followed).tolist()
        self._elimination = Elimination(rows, exits, np.argsort(-moves.progress).tolist(), ELIMINATION_BUDGET)

    def total(self, reward: Array) -> Array:
        """From each state, the expected sum of `reward` over the states visited."""
        return self._solve(reward, forward=False)

    def visits(self, start: Array) -> Array:
        """The expected visits to each state of a player who starts with the distribution `start`."""
        return self._solve(start, forward=True)

    def _solve(self, values: Array, *, forward: bool) -> Array:
        if self._series is not None:
            return _summed(self._series.T if forward else self._series, values)
        if self._elimination is None:
            return np.asarray(self._lu.solve(values, "T" if forward else "N"))
        rows: list[Any] = values.tolist() if values.ndim == 1 else list(values.copy())
        solved = np.array(self._elimination.solve(rows, transposed=forward))
        if not np.isfinite(solved).all():
            raise TooLongError("This game is so long that its results overflow a floating-point number.")
        return solved


def _summed(matrix: Any, values: Array) -> Array:
    total, term = values.astype(float), values
    for power in range(most_steps(matrix.nnz // 10)):
        total += (term := matrix @ term)
        if power % 16 == 0 and term.sum() <= 1e-14 * total.sum():
            return total
    raise TooLongError("This game has too many states, and lasts too long, to be solved exactly.")
