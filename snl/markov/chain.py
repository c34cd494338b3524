"""Any absorbing Markov chain, from a function that says where each state leads."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from math import fsum, inf, nan
from reprlib import repr as brief
from typing import Any, Self, SupportsFloat, TypeAlias

import numpy as np
import pandas as pd

from snl import limits
from snl.markov.absorbing import Absorbing, as_distribution
from snl.markov.moves import Array, Moves
from snl.markov.sums import Sums

Step: TypeAlias = Callable[[Any], Iterable[tuple[SupportsFloat, Any]] | None]


class Chain:
    """`step(state)` gives (probability, next state) pairs, and none at an end. A state is any hashable value."""

    def __init__(self, start: Any, step: Step) -> None:
        states, source, target, chance, ended = _explore(start, step)
        rows = list(range(len(states)))
        with suppress(TypeError):  # states that cannot be sorted stay as they were found
            rows = sorted(rows, key=states.__getitem__)
        moves = Moves(source, target, chance, ended, np.argsort(rows))
        self._hold(moves, 0, ~ended[source], rows, [states[row] for row in rows])

    @classmethod
    def _of(cls, moves: Moves, start: int, steps: Array, rows: Sequence[int], states: list[Any]) -> Self:
        """The chain seen only at `rows`, which are called `states`. `steps` marks the first move of each step."""
        chain = cls.__new__(cls)
        chain._hold(moves, start, steps, rows, states)
        return chain

    def _hold(self, moves: Moves, start: int, steps: Array, rows: Sequence[int], states: list[Any]) -> None:
        self.states, self._index = states, _index(states)
        self._moves, self._start, self._steps, self._rows = moves, start, steps.astype(int), np.array(rows)
        self.start, self._ends = states[list(rows).index(start)], moves.ended[self._rows]

    @cached_property
    def _solved(self) -> Absorbing:
        return Absorbing(self._moves, self._start)

    @property
    def P(self) -> pd.DataFrame:
        """The chance of going from each state (a row) to each state (a column) in a step. An end leads to itself."""
        moves, seen = self._moves, self._seen()
        unseen = ~seen.any(axis=1) & ~moves.ended
        first_seen = Sums(moves, moves.chance, unseen[moves.source]).total(seen) if unseen.any() else seen
        return pd.DataFrame(moves.graph[self._rows] @ first_seen, self._index, self._index)

    @property
    def Q(self) -> pd.DataFrame:
        """P without the ends."""
        return self._without_ends(self.P.to_numpy())

    @property
    def N(self) -> pd.DataFrame:
        """(I - Q)^-1: the mean visits to each column from each row. Infinite where play can be trapped."""
        moves, seen = self._moves, self._seen()
        stops = np.any([moves.ended, *moves.traps], axis=0)
        visits = Sums(moves, moves.chance, ~stops[moves.source]).total(seen)
        for trap in moves.traps:
            visits[np.ix_(moves.reaches(trap), trap[self._rows])] = inf
        return self._without_ends(visits[self._rows])

    @property
    def ends(self) -> "pd.Series[float]":
        """The chance of each end. They add up to less than 1 if some games never end."""
        chances = self._solved.visits[self._rows] * self._solved.ending[self._start]
        return pd.Series(chances[self._ends], self._index[self._ends], name="probability")

    @property
    def to_go(self) -> "pd.Series[float]":
        """The mean steps from each state. Infinite where an end is not certain."""
        means = np.where(self._moves.sure, self._solved.to_go(self._steps), inf)
        return pd.Series(means[self._rows], self._index, name="to_go")

    @property
    def mean(self) -> float:
        return self._solved.moments(self._steps)[0] if self._moves.sure[self._start] else inf

    @property
    def std(self) -> float:
        return self._solved.moments(self._steps)[1] if self._moves.sure[self._start] else nan

    def distribution(self) -> "pd.Series[float]":
        """The chance of ending after each number of steps. `attrs["tail"]` is the chance of ending later."""
        mass = float(self._solved.ending[self._start])
        chances, tail = self._solved.distribution(self._steps) if mass else (np.zeros(0), 0.0)
        return as_distribution(chances, tail, mass, "steps")

    def _without_ends(self, matrix: Array) -> pd.DataFrame:
        going = ~self._ends
        return pd.DataFrame(matrix[np.ix_(going, going)], self._index[going], self._index[going])

    def _seen(self) -> Array:
        """A column for each state, with a 1 in its row."""
        if len(self.states) > limits.MATRIX or len(self._moves) * len(self.states) > 10 * limits.MATRIX**2:
            raise limits.TooLongError(
                f"This chain is too large for P, Q or N, which are limited to {limits.MATRIX:,} states. "
                "Its ends, to_go, mean, std and distribution need no such matrix."
            )
        seen: Array = (np.arange(len(self._moves))[:, None] == self._rows).astype(float)
        return seen

    def __repr__(self) -> str:
        return f"<Chain: {len(self.states):,} states, {self._ends.sum():,} of them ends>"


def _explore(start: Any, step: Step) -> tuple[list[Any], Array, Array, Array, Array]:
    if not callable(step):
        raise ValueError(f"Give Chain a start and then a function, step(state), not {brief(step)}.")
    states: list[Any] = []
    rows: dict[Any, int] = {}

    def row_of(state: Any) -> int:
        try:
            row = rows.setdefault(state, len(states))
        except TypeError:
            raise ValueError(f"The state {brief(state)} is not hashable. Use a tuple in place of a list.") from None
        if row == len(states):
            states.append(state)
        return row

    row_of(start)
    sizes, target, chance, ended = [], array("q"), array("d"), []
    for state in states:  # the list grows as states are found
        pairs = _checked(state, step(state))
        ended.append(not pairs)
        sizes.append(len(pairs) or 1)
        for probability, following in pairs or [(1.0, state)]:
            target.append(row_of(following))
            chance.append(probability)
        if len(states) > limits.STATES or len(target) > limits.TABLE:
            raise limits.TooLongError(
                f"This chain passes the limit of {limits.STATES:,} states or {limits.TABLE:,} moves, near the state "
                f"{brief(states[-1])}. If its states go on without end, make step give nothing at an end."
            )
    return states, np.arange(len(states)).repeat(sizes), np.array(target), np.array(chance), np.array(ended)


def _checked(state: Any, given: Any) -> list[tuple[float, Any]]:
    """The moves that can happen, with their chances as floats."""
    listed = list(islice(given, limits.TABLE)) if isinstance(given, Iterable) else [] if given is None else [given]
    try:
        pairs = [(float(probability), following) for probability, following in listed]
    except (TypeError, ValueError):
        raise ValueError(
            f"step({brief(state)}) must give (probability, next state) pairs, not {brief(listed)}."
        ) from None
    total = fsum(probability for probability, _ in pairs)
    if pairs and min(probability for probability, _ in pairs) < 0:
        raise ValueError(f"step({brief(state)}) gives a negative probability: {brief(listed)}.")
    if pairs and not abs(total - 1) < 1e-9:
        raise ValueError(f"The probabilities from step({brief(state)}) add up to {total:.12g}, not 1: {brief(listed)}.")
    return [(probability / total, following) for probability, following in pairs if probability]


def _index(states: list[Any]) -> "pd.Index[Any]":
    """Tuples of one length become levels, since pandas looks up a tuple only then."""
    if all(isinstance(state, tuple) and len(state) == len(states[0]) > 1 for state in states) and all(
        isinstance(part, int | str | np.integer) for state in states for part in state
    ):
        return pd.MultiIndex.from_tuples(states, names=getattr(states[0], "_fields", None))
    kind = None if all(isinstance(state, int | np.integer) for state in states) else object
    return pd.Index(states, dtype=kind, name="state", tupleize_cols=False)
