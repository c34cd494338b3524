"""A chain's results from one start, given that it ends.

Weighting each move by the chance of ending after it (Doob's transform) gives a chain that is sure to end, and whose
plain results are the conditional ones. For a chain that is sure to end already, it changes nothing. A `gain` is what
each move adds to some count, such as turns or snakes.
"""

import warnings
from collections import deque
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from snl.markov.moves import Array, Moves
from snl.markov.sums import Sums

TAIL = 1e-14  # a distribution stops when this much is left


def most_steps(entries: int) -> int:
    """How many products with a matrix of so many entries fit in a few seconds."""
    return min(200_000, 3 * 10**9 // max(entries, 1))


def ending_chances(moves: Moves) -> Array:
    """From each state, the chance of ever reaching an end."""
    open_ = ~moves.sure & ~moves.stuck
    if not open_.any():
        return moves.sure.astype(float)
    chances = Sums(moves, moves.chance, open_[moves.source]).total(moves.sure.astype(float))
    return np.where(open_, chances.clip(0, 1), moves.sure)


class Absorbing:
    def __init__(self, moves: Moves, start: int) -> None:
        self.moves, self.ending = moves, ending_chances(moves)
        self.going = ((self.ending > 0) & ~moves.ended)[moves.source]
        weights = moves.chance * np.where(self.going, self.ending[moves.target], 1)
        self.chance = weights / moves.by_source(weights)[moves.source] * self.going
        self.start = (np.arange(len(moves)) == start).astype(float)

    @cached_property
    def sums(self) -> Sums:
        return self._following(self.going)

    @cached_property
    def visits(self) -> Array:
        return self.sums.visits(self.start).clip(0)

    def to_go(self, gain: Array) -> Array:
        """From each state, the mean gain over the rest of the game."""
        return self.sums.total(self._expected(gain)).clip(0)

    def moments(self, gain: Array) -> tuple[float, float]:
        """The mean and the deviation."""
        to_go = self.to_go(gain)
        mean, now, later = float(self.start @ to_go), to_go[self.moves.source], to_go[self.moves.target]
        if to_go.max() < 1e12:  # the variance is the sum of each move's surprise
            return mean, float(self.visits @ self._expected((gain + later - now) ** 2)) ** 0.5
        # Here neighbouring states' means agree to the last digit, so take the second moment, scaled not to overflow.
        scale = to_go.max()
        second = (self.visits / scale) @ self._expected(gain * (gain + 2 * later) / scale)
        return mean, float(scale * max(second - (mean / scale) ** 2, 0) ** 0.5)

    def distribution(self, gain: Array) -> tuple[Array, float]:
        """The chance that the total gain is 0, 1, 2 and so on, and the chance left in the tail."""
        moves, free = self.moves, self.going & (gain == 0)
        settle = self._following(free).visits if free.any() else None
        sparse = [moves.matrix(self.chance * (gain == size)).T for size in range(1, max(gain.max(), 1) + 1)]
        steps: list[Any] = [each.toarray() if len(moves) < 150 else each for each in sparse]  # whichever is quicker
        ended = moves.ended.astype(float)
        ahead = deque([self.start] + [0 * ended] * (len(steps) - 1))  # arrivals with this total, the next, and so on
        chances: list[float] = []
        for _ in range(most_steps(moves.graph.nnz * (5 if settle else 1))):
            here = settle(ahead.popleft()) if settle else ahead.popleft()
            chances.append(ended.dot(here))
            if ahead:
                ahead = deque(arrivals + step.dot(here) for arrivals, step in zip(ahead, steps, strict=False))
            ahead.append(steps[-1].dot(here))
            if len(chances) % 32 == 0 and np.sum(ahead) < TAIL:
                break
        return np.clip(chances, 0, None), float(np.clip(np.sum(ahead), 0, 1))

    def _following(self, followed: Array) -> Sums:
        return Sums(self.moves, np.where(self.going, self.chance, self.moves.chance), followed)

    def _expected(self, values: Array) -> Array:
        return self.moves.by_source(self.chance * values)


def as_distribution(chances: Array, tail: float, mass: float, name: str) -> "pd.Series[float]":
    """The chances of 0, 1, 2 and so on, from the first that is possible to the last, scaled to add up to `mass`."""
    if tail > 100 * TAIL:
        warnings.warn(f"The distribution of {name} is cut short, with {tail:.3g} in its tail.", stacklevel=3)
    possible = np.flatnonzero(chances)
    values = np.arange(possible[0], possible[-1] + 1) if len(possible) else possible
    distribution = pd.Series(chances[values] * mass, pd.Index(values, name=name), name="probability")
    distribution.attrs["tail"] = tail * mass
    return distribution
