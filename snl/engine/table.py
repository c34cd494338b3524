"""The throw function, tabulated: a row for each state that a player can reach, a column for each outcome."""

from array import array
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import dijkstra

from snl import limits
from snl.engine.game import Game, as_game
from snl.engine.throw import Counts, State, Throw, estimated_states, outcomes, starting_states, throw
from snl.markov.moves import Array, Moves

COUNTS = Counts._fields
METRICS = (*COUNTS, "final")
NOWHERE = -1
LONGEST_TURN = 100_000  # throws that a simulation makes; only if nearly every score earns another
NOTHING = Counts(0, 0, 0, 0)


class Table:
    """`after[state, outcome]` is the next state, and `gains` what that throw counts.

    A state that has won leads to itself and counts nothing. `also` adds states that the seats may never reach.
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
        self.tile, self.won, self.mid_turn = (
            np.array([getattr(state, field) for state in self.states]) for field in ("tile", "won", "mid_turn")
        )
        source, chance = np.arange(len(self)).repeat(len(self.outcomes)), np.tile(self.probability, len(self))
        self.moves = Moves(source, self.after.ravel(), chance, self.won, self.tile)
        if game.players > 1 and not self.moves.reaches(~self.mid_turn).all():
            raise ValueError(
                "A player who gets stuck would earn another throw every time, and so throw for ever while nobody else "
                "could play. Set a limit, or take a score or a tile out of again."
            )

    def _explore(self) -> tuple[Array, Array, dict[str, Array]]:
        after, landed, counted = array("q"), array("q"), array("h")
        for state in self.states:  # the list grows as states are found
            for outcome in self.outcomes:
                following, counts, path, _ = Throw(state, NOTHING) if state.won else throw(self.game, state, outcome)
                after.append(self.index.setdefault(following, len(self.states)))
                if after[-1] == len(self.states):
                    self.states.append(following)
                    self._check_size(len(self.states))
                counted.extend(counts)
                landed.append(path[0] if path else NOWHERE)
                if len(path) > 1:
                    self.paths[path[0]] = path
        gains = np.moveaxis(np.reshape(counted, (len(self), -1, len(COUNTS))), 2, 0).copy()
        return (
            np.reshape(after, (len(self), -1)),
            np.reshape(landed, (len(self), -1)),
            dict(zip(COUNTS, gains, strict=True)),
        )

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
        costs = self.moves.graph.copy()
        costs.data = np.repeat(1.0 + len(self) * self.gains["turns"][:, 0].astype(int), np.diff(costs.indptr))
        to_go = dijkstra(costs.T, indices=np.flatnonzero(self.won), min_only=True)
        path: list[int] = []
        choices = self.seats
        while not path or not self.won[path[-1]]:
            path.append(int(choices[to_go[choices].argmin()]))
            choices = self.after[path[-1]]
        return path


def draw(probability: Array, size: int, rng: np.random.Generator, *, even: bool) -> Array:
    """Random columns of a table. Even chances are much the quicker to draw."""
    width = len(probability)
    return rng.integers(width, size=size, dtype=np.uint16) if even else rng.choice(width, size, p=probability)
