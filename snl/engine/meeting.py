"""Players who meet: the one-player table, with what a throw does to rivals, applied to many games at once."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from snl.engine.game import Game
from snl.engine.table import COUNTS, NOTHING, NOWHERE, Table
from snl.engine.throw import State, Throw, displaced, meeting_tile, outcomes, throw, throw_among
from snl.markov.chain import Chain
from snl.markov.moves import Array


class Meetings:
    """An `entry` is a state's row times the number of outcomes, plus the outcome. Blocked entries follow the others."""

    def __init__(self, game: Game) -> None:
        self.blocks = game.rules.meet == "block"
        also: list[State] = []
        while True:  # a meeting can lead to states that a lone player never has
            table = Table(game, also)
            plain = _throws(table, blocked=False)
            blocked = _throws(table, blocked=True) if self.blocks else plain
            placed = [state if state.won or self.blocks else displaced(game, state) for state in table.states]
            also = [*table.states, *placed, *(thrown.state for thrown in blocked)]
            if len(set(also)) == len(table):
                break
        self.table, self.width = table, len(table.outcomes)
        small = np.min_scalar_type(-max(len(table), int(table.tile.max()) + 1))  # look-ups are bound by the cache
        self.after = np.array([table.index[thrown.state] for thrown in plain + blocked], small)
        self.gains = np.array([thrown.counts for thrown in plain + blocked], np.int32).reshape(-1, len(COUNTS))
        spots = (meeting_tile(game, thrown) for thrown in plain)
        self.spot = np.array([NOWHERE if tile is None else tile for tile in spots], small)
        self.placed = np.array([table.index[state] for state in placed], small)
        self.tile = table.tile.astype(small)
        self.tile_after = self.tile[self.after]

    def throw(self, state: Array, tiles: Array, seat: int, outcome: Array | int) -> Array:
        """Move `seat` in every game, and give the entries. `state` and `tiles`, by [seat, game], change in place."""
        entry: Array = np.multiply(state[seat], self.width, dtype=np.intp)
        entry += outcome
        met = tiles == self.spot.take(entry, mode="clip")
        met[seat] = False
        if self.blocks:
            entry += len(self.spot) * met.any(axis=0)
        else:
            rivals = np.flatnonzero(met)
            state.put(rivals, placed := self.placed.take(state[seat].take(rivals % len(entry))))
            tiles.put(rivals, self.tile.take(placed))
        self.after.take(entry, out=state[seat], mode="clip")  # every entry is valid, and clipping is the quickest
        self.tile_after.take(entry, out=tiles[seat], mode="clip")
        return entry

    @cached_property
    def hopeless(self) -> Array:
        """States that no meeting can save: if every seat is in one, nobody can win."""
        target = np.column_stack([*np.split(self.after.reshape(-1, self.width), 2), self.placed])
        source = np.arange(len(target)).repeat(target.shape[1])
        return replace(self.table.moves, source=source, target=target.ravel(), chance=np.ones(target.size)).stuck


def _throws(table: Table, *, blocked: bool) -> list[Throw]:
    return [
        Throw(state, NOTHING) if state.won else throw(table.game, state, outcome, blocked=blocked)
        for state in table.states
        for outcome in table.outcomes
    ]


def deadlocked(game: Game, suspects: Iterable[tuple[State, ...]], budget: int = 20_000) -> set[tuple[State, ...]]:
    """The positions, with the player to throw first, from which nobody can win. Past `budget`, it assumes hope."""
    starts, possible, left = list(dict.fromkeys(suspects)), outcomes(game), iter(range(budget))

    def step(states: tuple[State, ...] | None) -> Iterator[tuple[float, tuple[State, ...]]]:
        if states is None:
            yield from ((1 / len(starts), each) for each in starts)
        elif not states[-1].won and next(left, None) is not None:
            for outcome in possible:
                after = throw_among(game, states, 0, outcome)[1]
                yield 1 / len(possible), after if after[0].mid_turn else (*after[1:], after[0])

    chain = Chain(None, step)  # None cannot be sorted among the rest, so the states stay in the order of the moves
    return {states for states, stuck in zip(chain.states, chain._moves.stuck, strict=True) if stuck and states}
