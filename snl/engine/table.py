"""The throw function, tabulated: a row for each state that a player can reach, a column for each outcome."""

from array import array
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from snl import limits
from snl.engine.game import Game, as_game
from snl.engine.throw import Counts, State, Throw, after_meetings, estimated_states, outcomes, starting_states, throw
from snl.markov.moves import Array, Moves

COUNTS = Counts._fields
METRICS = (*COUNTS, "final")
NOWHERE = -1
LONGEST_TURN = 100_000  # throws that a simulation makes; only if nearly every score earns another
NOTHING = Counts(0, 0, 0, 0)


class Table:
    """`after[state, outcome]` is the next state, and `gains` what that throw counts.

    A state that has won leads to itself and counts nothing. The states include those that only a meeting leads to,
    and `also` adds some that the seats may never reach.
    """

    def __init__(self, game: Game, also: Iterable[State] = ()) -> None:
        self.game = as_game(game)
        self.outcomes = outcomes(game)
        self.probability = np.array([float(p) for p in self.outcomes.values()])
        self._check_size(estimated_states(game))
        seats = starting_states(game)
        self.states = list(dict.fromkeys([*seats, *also]))
        self.index = {state: row for row, state in enumerate(self.states)}
        self.seats = np.array([self.index[state] for state in seats])
        self.paths: dict[int, tuple[int, ...]] = {}  # by the tile landed on, where that takes a jump
        self.after, self.landed, self.gains = self._explore()
        self.tile = np.array([state.tile for state in self.states])
        self.won = np.array([state.won for state in self.states])
        self.mid_turn = np.array([state.mid_turn for state in self.states])
        source = np.arange(len(self)).repeat(len(self.outcomes))
        chance = np.tile(self.probability, len(self))
        self.moves = Moves(source, self.after.ravel(), chance, self.won, self.tile)
        if game.players > 1 and not self.moves.reaches(~self.mid_turn).all():
            raise ValueError(
                "A player who gets stuck would earn another throw every time, and so throw for ever while nobody else "
                "could play. Set a limit, or take a score or a tile out of again."
            )

    def _explore(self) -> tuple[Array, Array, dict[str, Array]]:
        after, landed, counted = array("q"), array("q"), array("h")
        game, meets = self.game, self.game.meets
        for state in self.states:  # the list grows as states are found
            for outcome in self.outcomes:
                following, counts, path, _ = Throw(state, NOTHING) if state.won else throw(game, state, outcome)
                after.append(self._row_of(following))
                counted.extend(counts)
                landed.append(path[0] if path else NOWHERE)
                if len(path) > 1:
                    self.paths[path[0]] = path
            if meets:
                for following in after_meetings(game, state, self.outcomes):
                    self._row_of(following)
        shape = len(self), len(self.outcomes)
        by_count = np.reshape(counted, (-1, len(COUNTS))).T
        gains = {count: column.reshape(shape).copy() for count, column in zip(COUNTS, by_count, strict=True)}
        return np.reshape(after, shape), np.reshape(landed, shape), gains

    def _row_of(self, state: State) -> int:
        row = self.index.get(state)
        if row is None:
            row = self.index[state] = len(self.states)
            self.states.append(state)
            self._check_size(len(self.states))
        return row

    def _check_size(self, states: int) -> None:
        if states * len(self.outcomes) > limits.TABLE:
            raise ValueError(
                f"This game's states times its {len(self.outcomes)} outcomes pass the limit of {limits.TABLE:,}. "
                "Use fewer tiles, fewer faces or a lower limit on throws in a turn."
            )

    def __len__(self) -> int:
        return len(self.states)

    @cached_property
    def shortest_path(self) -> list[int]:
        """The states of a win in the fewest turns, and then the fewest throws. Empty if no seat can win.

        Of equally short wins, it is the one with the lowest first score, then the lowest second, and so on.
        """
        if self.moves.stuck[self.seats].all():
            return []
        a_turn = len(self)  # costs more than the throws of any shortest win
        to_go = self.moves.cheapest(1.0 + a_turn * self.gains["turns"].ravel().astype(int))
        path = [int(self.seats[to_go[self.seats].argmin()])]
        while not self.won[path[-1]]:
            choices = self.after[path[-1]]
            path.append(int(choices[to_go[choices].argmin()]))
        return path

    @property
    def shortest(self) -> int | None:
        """The fewest turns in which some seat can win alone."""
        path = self.shortest_path
        return int(self.gains["turns"][path[:-1], 0].sum()) if path else None

    @property
    def meets_on(self) -> Array:
        """The tile [state, outcome] on which each throw would meet a rival, or `NOWHERE` if it can meet none."""
        tile = self.tile[self.after]
        can_meet = (self.landed != NOWHERE) & ~self.won[self.after] & (tile != self.game.rules.start)
        return np.where(can_meet, tile, NOWHERE)

    @cached_property
    def even(self) -> bool:
        """Whether every outcome is as likely."""
        return len(set(self.outcomes.values())) == 1
