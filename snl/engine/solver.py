"""The exact answer: what endlessly many simulated games would show. Each result is computed when first asked for."""

import warnings
from copy import copy
from functools import cache, cached_property
from math import inf, nan
from numbers import Real

import numpy as np
import pandas as pd

from snl.checks import one_of
from snl.engine.game import Game, as_game, one_player
from snl.engine.joint import Joint
from snl.engine.meeting import Meetings
from snl.engine.race import Race
from snl.engine.table import METRICS, Table
from snl.engine.turns import chain_of_turns
from snl.limits import TooLongError
from snl.markov.absorbing import Absorbing, as_distribution
from snl.markov.chain import Chain
from snl.markov.moves import Array


def solve(game: Game) -> "Solution":
    """Solve a game exactly."""
    return MeetingSolution(Meetings(game)) if as_game(game).meets else Solution(Table(game))


class Solution:
    """The exact results of one game. `conditional` says whether they are given that it ends."""

    def __init__(self, table: Table) -> None:
        self.game = table.game
        self.conditional = False
        self.sure_to_end = bool(table.moves.sure[table.seats].any())
        self._table = table
        self._solo = Absorbing(table.moves, table.seats[0])
        self._races: dict[str, Race] = {}
        self._too_long: TooLongError | None = None
        self._chances: dict[str, tuple[Array, float]] = {}

    @cached_property
    def finishes(self) -> float:
        """The chance that the game ends."""
        with np.errstate(divide="ignore"):
            return abs(float(np.expm1(np.log1p(-self._solo.ending[self._table.seats]).sum())))

    @property
    def shortest(self) -> int | None:
        """The fewest turns in which the game can end, or None if it never does."""
        path = self._table.shortest_path
        return int(self._table.gains["turns"][path[:-1], 0].sum()) if path else None

    @cached_property
    def chain(self) -> Chain:
        """Seat 1's game alone, a whole turn to a step."""
        return chain_of_turns(self._table if self.game.players == 1 else Table(one_player(self.game)))

    def given_finish(self) -> "Solution":
        """The same results over only the games that end. If none does, they are all missing."""
        given = copy(self)
        given.conditional = not self.sure_to_end
        return given

    @property
    def summary(self) -> pd.DataFrame:
        """The mean and the deviation of each metric."""
        return pd.DataFrame([self.moments(metric) for metric in METRICS], list(METRICS), ["mean", "std"])

    @property
    def seats(self) -> pd.DataFrame:
        """For each seat, the chance of winning and the mean numbers of snakes and ladders met."""
        met = {count: self._met(count) for count in ("snakes", "ladders")}
        return pd.DataFrame({"win": self.wins} | met, pd.RangeIndex(1, self.game.players + 1, name="seat"))

    @property
    def wins(self) -> Array:
        if not self.finishes:
            return np.full(self.game.players, nan if self.conditional else 0.0)
        shares: Array = np.ones(1) if self.game.players == 1 else self._ends()[0].sum(axis=1)
        return shares * (self._mass / float(shares.sum()))

    @property
    def wins_by_round(self) -> Array:
        """For several players: the chance [round, seat] that the game ends just there."""
        return self._ends()[0].T * self._mass

    def moments(self, metric: str = "turns") -> tuple[float, float]:
        """One row of `summary`: the mean and the deviation."""
        metric = one_of(metric, "metric", METRICS)
        if not self._has_means:
            return (inf if metric == "turns" and not self.conditional else nan), nan
        players = self.game.players
        if players == 1 and metric != "final":
            return self._solo.moments(self._table.gains[metric].ravel())
        if metric in ("turns", "final"):
            chances, _ = self._given_finish(metric)
            values, commonest = np.arange(len(chances)), chances.argmax()
            mean = commonest + (values - commonest) @ chances  # so that a certain value is not off by a last digit
            return float(mean), float((values - mean) ** 2 @ chances) ** 0.5
        mean, std = self._at_the_table(metric)
        return mean / players, std / players

    def distribution(self, metric: str = "turns") -> "pd.Series[float]":
        """Probability by value. `attrs["tail"]` is the chance that the game ends with a larger value than is listed."""
        metric = one_of(metric, "metric", METRICS)
        if self.game.players > 1 and metric not in ("turns", "final"):
            raise ValueError(f"The distribution of {metric} is for one player. For more, see summary or simulate.")
        chances, tail = self._given_finish(metric) if self.finishes else (np.zeros(0), 0.0)
        return as_distribution(chances, tail, self._mass, metric)

    def quantile(self, share: float, metric: str = "turns") -> float:
        """The least value that at least `share` of games do not exceed. Infinite if too few of them end."""
        metric = one_of(metric, "metric", METRICS)
        if not isinstance(share, Real) or not 0 < share < 1:
            raise ValueError(f"A quantile's share must be one number between 0 and 1, not {share!r}.")
        if not self.finishes or share > self._mass:
            return nan if self.conditional else inf
        with warnings.catch_warnings(action="ignore"):  # a tail beyond the quantile does no harm
            distribution = self.distribution(metric)
        place = np.searchsorted(distribution.to_numpy().cumsum(), float(share) - 1e-12)
        if place == len(distribution):
            raise TooLongError(f"This game is too long for the quantiles of its {metric} to be computed exactly.")
        return float(distribution.index[int(place)])

    @property
    def _mass(self) -> float:
        return 1.0 if self.conditional else self.finishes

    @property
    def _has_means(self) -> bool:
        return self.sure_to_end or (self.conditional and self.finishes > 0)

    def _met(self, count: str) -> Array | float:
        if self.game.players == 1 or not self._has_means:
            return self.moments(count)[0]
        return self._own(count)

    def _own(self, count: str) -> Array:
        return self._race(count).own / self.finishes

    def _at_the_table(self, count: str) -> tuple[float, float]:
        mass, first, second = self._race(count).total
        return first / mass, max(second / mass - (first / mass) ** 2, 0) ** 0.5

    def _ends(self) -> tuple[Array, Array, float]:
        """Given that the game ends: the chances [seat, round], the weights of the winning states, and the tail."""
        race = self._race()
        return race.wins / self.finishes, race.finals, race.tail / self.finishes

    def _race(self, count: str | None = None) -> Race:
        """The race that carries `count`. Turns, winners and finals are the same in each, so any serves for them."""
        count = count or next(iter(self._races), "throws")
        if self._too_long:
            raise self._too_long
        if count not in self._races:
            try:
                self._races[count] = Race(self._table, self._solo.ending, self.finishes, count)
            except TooLongError as error:
                self._too_long = error  # it took seconds to find that out
                raise
        return self._races[count]

    def _given_finish(self, metric: str) -> tuple[Array, float]:
        """The chance of each value from 0, and the tail, both given that the game ends."""
        if metric not in self._chances:
            table, alone, tail = self._table, self.game.players == 1, 0.0
            if metric == "final":
                chances = np.bincount(table.tile[table.won], self._solo.visits[table.won] if alone else self._ends()[1])
                chances = chances / chances.sum()
            elif alone:
                chances, tail = self._solo.distribution(table.gains[metric].ravel())
            else:
                wins, _, tail = self._ends()
                chances = np.append(0, wins.sum(axis=0))
            self._chances[metric] = chances, tail
        return self._chances[metric]

    def __repr__(self) -> str:
        return f"<Solution{', given that it ends,' if self.conditional else ''} of {self.game!r}>"

    def _repr_html_(self) -> str:
        from snl.show.display import solution_html  # only a notebook needs the plotting libraries

        return solution_html(self)


class MeetingSolution(Solution):
    """For players who affect each other. A lone player's traps and shortest game say nothing of theirs."""

    def __init__(self, meetings: Meetings) -> None:
        self._joint = joint = Joint(meetings)
        super().__init__(meetings.table)
        self.sure_to_end = bool(joint.moves.sure[joint.start])
        self.finishes = float(joint.solved.ending[joint.start])
        self._at_the_table = cache(lambda count: joint.solved.moments(joint.gain(count)))  # type: ignore[method-assign]

    @property
    def shortest(self) -> int | None:
        return int(np.flatnonzero(self._joint.wins.sum(axis=0))[0]) + 1 if self.finishes else None

    def _own(self, count: str) -> Array:
        return self._joint.own(count)

    def _ends(self) -> tuple[Array, Array, float]:
        return self._joint.wins, self._joint.finals, 0.0
