"""The exact answer for players who meet, from the chain of all their states together.

A joint state has the player to throw first, and is rotated when a turn ends. So it need not hold the seat: the number
of turns taken at the table tells both the round and the winner.
"""

from functools import cached_property

import numpy as np

from snl import limits
from snl.engine.meeting import Meetings
from snl.engine.table import COUNTS
from snl.markov.absorbing import TAIL, Absorbing
from snl.markov.moves import Array, Moves


class Joint:
    """Its results are given that the game ends."""

    def __init__(self, meetings: Meetings) -> None:
        table, self._meetings = meetings.table, meetings
        self.players = players = len(table.seats)
        # Rows are ranked: those between turns, then those in the middle of one, then wins.
        rows = np.argsort(table.mid_turn + 2 * table.won, kind="stable").astype(meetings.after.dtype)
        rank, wins = np.argsort(rows).astype(np.int32), int(table.won.sum())
        resting = int((~table.won & ~table.mid_turn).sum())
        crowd = resting ** (players - 1)
        size = (len(table) - wins) * crowd
        if size > limits.JOINT or size * meetings.width > limits.TABLE:
            raise limits.TooLongError(
                f"With {players} players who meet, this game passes the limit of {limits.JOINT:,} joint states or "
                f"{limits.TABLE:,} moves, so it cannot be solved exactly. It can be simulated."
            )
        shape = (len(table) - wins, *[resting] * (players - 1))
        before = rows[np.indices(shape, rows.dtype).reshape(players, -1)]
        places = resting ** np.arange(players - 1, -1, -1, dtype=np.int32)

        target, self._entry = np.zeros((2, size + wins, meetings.width), np.int32)
        target[size:], self._entry[size:] = np.arange(size, size + wins)[:, None], rows[-1].item() * meetings.width
        before_tiles = meetings.tile.take(before)
        for outcome in range(meetings.width):
            state = before.copy()
            self._entry[:size, outcome] = meetings.throw(state, before_tiles.copy(), 0, outcome)
            mover = rank.take(state[0])
            rivals = sum(rank.take(state[seat]) * places[seat] for seat in range(1, players))
            still_throwing = np.where(mover < shape[0], mover * crowd + rivals, size + mover - shape[0])
            target[:size, outcome] = np.where(mover < resting, rivals * resting + mover, still_throwing)

        states = np.arange(size + wins, dtype=np.int32)
        chance = np.tile(table.probability, len(states))
        self.moves = Moves(states.repeat(meetings.width), target.ravel(), chance, states >= size, states, mixing=True)
        self.start = int(rank[table.seats] @ places)
        self.solved = Absorbing(self.moves, self.start)
        self._ends_turn = (~table.mid_turn).take(meetings.after).take(self._entry).ravel()

    def gain(self, count: str) -> Array:
        return np.ravel(self._meetings.gains[:, COUNTS.index(count)].take(self._entry))

    @cached_property
    def _followed(self) -> tuple[Array, Array]:
        """The chance of ending [turn at the table, winning state], and the visits [seat to throw, state]."""
        ends, visits = [], np.zeros((self.players, len(self.moves)))
        wins = int(self.moves.ended.sum())
        for turn, (here, left) in enumerate(self.solved.levels(self._ends_turn)):  # noqa: B007
            ends.append(here[-wins:].copy())
            visits[turn % self.players] += here
        if left > 100 * TAIL:
            raise limits.TooLongError("With players who meet, this game is too long to follow exactly. Simulate it.")
        return np.array(ends[1:]), visits

    @property
    def wins(self) -> Array:
        """The chance [seat, round] that the game ends just there."""
        ends = self._followed[0].sum(axis=1)
        return np.pad(ends, (0, -len(ends) % self.players)).reshape(-1, self.players).T

    @property
    def finals(self) -> Array:
        """The chance of each of the table's winning states."""
        return np.asarray(self._followed[0].sum(axis=0))

    def own(self, count: str) -> Array:
        """Each seat's mean of `count`."""
        return self._followed[1] @ self.solved.expected(self.gain(count))
