"""One player's results, given that the player wins.

Weighting each throw by the chance of winning after it (Doob's transform) gives a game that is sure to end, and whose
plain results are the conditional ones. For a game that is sure to end already, it changes nothing.
"""

from collections import deque
from functools import cached_property
from typing import Any

import numpy as np

from snl.engine.chain import Chain
from snl.engine.table import Array, Table

TAIL = 1e-14  # a distribution stops when this much is left


def most_steps(entries: int) -> int:
    """How many products with a matrix of so many entries fit in a few seconds."""
    return min(200_000, 3 * 10**9 // max(entries, 1))


class Solo:
    def __init__(self, table: Table, winning: Array) -> None:
        self.table = table
        self.playing = (winning > 0) & ~table.won
        weights = table.probability * np.where(self.playing[:, None], winning[table.after], 1)
        self.probability = weights / weights.sum(axis=1, keepdims=True)
        self.start = (np.arange(len(table)) == table.seats[0]).astype(float)

    @cached_property
    def chain(self) -> Chain:
        return Chain(self.table, self.probability, self.playing[:, None])

    @cached_property
    def visits(self) -> Array:
        return self.chain.visits(self.start).clip(0)

    def to_go(self, count: str) -> Array:
        """From each state, the mean of `count` over the rest of the game."""
        return self.chain.total(self._expected(self.table.gains[count])).clip(0)

    def moments(self, count: str) -> tuple[float, float]:
        """The mean and the deviation."""
        gain, to_go = self.table.gains[count], self.to_go(count)
        mean, later = float(self.start @ to_go), to_go[self.table.after]
        if to_go.max() < 1e12:  # the variance is the sum of each throw's surprise
            return mean, float(self.visits @ self._expected((gain + later - to_go[:, None]) ** 2)) ** 0.5
        # Here neighbouring states' means agree to the last digit, so take the second moment, scaled not to overflow.
        scale = to_go.max()
        second = (self.visits / scale) @ self._expected(gain * (gain + 2 * later) / scale)
        return mean, float(scale * max(second - (mean / scale) ** 2, 0) ** 0.5)

    def distribution(self, count: str) -> tuple[Array, float]:
        """The chance that `count` is 0, 1, 2 and so on, and the chance left in the tail."""
        table, gain = self.table, self.table.gains[count]
        free = self.playing[:, None] & (gain == 0)
        settle = Chain(table, self.probability, free).visits if free.any() else None
        weights = self.probability * self.playing[:, None]
        sparse = [table.matrix(weights * (gain == size)).T for size in range(1, max(gain.max(), 1) + 1)]
        moves: list[Any] = [each.toarray() if len(table) < 150 else each for each in sparse]  # whichever is quicker
        won = table.won.astype(float)
        ahead = deque([self.start] + [0 * won] * (len(moves) - 1))  # arrivals with this count, the next, and so on
        chances: list[float] = []
        for _ in range(most_steps(table.graph.nnz * (5 if settle else 1))):
            here = settle(ahead.popleft()) if settle else ahead.popleft()
            chances.append(won.dot(here))
            if ahead:
                ahead = deque(arrivals + move.dot(here) for arrivals, move in zip(ahead, moves, strict=False))
            ahead.append(moves[-1].dot(here))
            if len(chances) % 32 == 0 and np.sum(ahead) < TAIL:
                break
        return np.clip(chances, 0, None), float(np.clip(np.sum(ahead), 0, 1))

    def _expected(self, values: Array) -> Array:
        expected: Array = (self.probability * values).sum(axis=1) * self.playing
        return expected
