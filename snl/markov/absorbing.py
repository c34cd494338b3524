"""A chain's results from one start, given that it ends.

Weighting each move by the chance of ending after it (Doob's transform) gives a chain that is sure to end, and whose
plain results are the conditional ones. For a chain that is sure to end already, it changes nothing. A `gain` is what
each move adds to some count, such as turns or snakes.
"""

import warnings
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from snl.markov.moves import Array, Moves
from snl.markov.sums import Sums, most_steps

TAIL = 1e-14  # a distribution stops when this much is left


def ending_chances(moves: Moves) -> Array:
    """From each state, the chance of ever reaching an end."""
    open_ = ~moves.sure & ~moves.stuck
    if not open_.any():
        return moves.sure.astype(float)
    chances = Sums(moves, moves.chance, open_[moves.source], series=moves.mixing).total(moves.sure.astype(float))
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
        return Sums(self.moves, self._all_chances, self.going, series=self.moves.mixing)

    @cached_property
    def visits(self) -> Array:
        return self.sums.visits(self.start).clip(0)

    def to_go(self, gain: Array) -> Array:
        """From each state, the mean gain over the rest of the game."""
        return self.sums.total(self.expected(gain)).clip(0)

    def moments(self, gain: Array) -> tuple[float, float]:
        """The mean and the deviation."""
        to_go = self.to_go(gain)
        mean, now, later = float(self.start @ to_go), to_go[self.moves.source], to_go[self.moves.target]
        if to_go.max() < 1e12:  # the variance is the sum of each move's surprise
            return mean, float(self.visits @ self.expected((gain + later - now) ** 2)) ** 0.5
        # Here neighbouring states' means agree to the last digit, so take the second moment, scaled not to overflow.
        scale = to_go.max()
        second = (self.visits / scale) @ self.expected(gain * (gain + 2 * later) / scale)
        return mean, float(scale * max(second - (mean / scale) ** 2, 0) ** 0.5)

    def distribution(self, gain: Array) -> tuple[Array, float]:
        """The chance that the total gain is 0, 1, 2 and so on, and the chance left in the tail."""
        ended = self.moves.ended.astype(float)
        chances, tails = zip(*((ended.dot(here), left) for here, left in self.levels(gain)), strict=True)
        return np.clip(chances, 0, None), float(np.clip(tails[-1], 0, 1))

    def levels(self, gain: Array) -> Iterator[tuple[Array, float]]:
        """For each total gain so far, the visits to each state, and a bound on the chance of a larger total."""
        moves, free, left = self.moves, self.going & (gain == 0), 1.0
        settle = Sums(moves, self._all_chances, free).visits if free.any() else None
        sparse = [moves.matrix(self.chance * (gain == size)).T for size in range(1, max(int(gain.max()), 1) + 1)]
        steps: list[Any] = [
            each.toarray() if len(moves) < 150 else each.tocsr() for each in sparse
        ]  # whichever is quicker
        ahead = deque([self.start] + [0 * self.start] * (len(steps) - 1))  # arrivals with this total, the next, ...
        most = most_steps(sparse[0].nnz // 10 if moves.mixing else moves.graph.nnz * (5 if settle else 1))
        ratio = 0.0  # once a mixing chain has forgotten its start, each level is this share of the last
        for level in range(1, most + 1):
            arrived = ahead.popleft()
            here = settle(arrived) if settle else arrived
            if ahead:
                ahead = deque(arrivals + step.dot(here) for arrivals, step in zip(ahead, steps, strict=False))
            ahead.append(ratio * arrived if ratio else steps[-1].dot(here))
            if level % 32 == 0 or level == most:
                left = float(sum(arrivals.sum() for arrivals in ahead))
                if moves.mixing and len(steps) == 1 and left:
                    share = left / arrived.sum()
                    ratio = share * (np.abs(ahead[0] - share * arrived).sum() < 100 * TAIL * (1 - share))
            yield here, left
            if left < TAIL:
                break

    @property
    def _all_chances(self) -> Array:
        """With those of the moves that stop, which an elimination needs."""
        return np.where(self.going, self.chance, self.moves.chance)

    def expected(self, values: Array) -> Array:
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
