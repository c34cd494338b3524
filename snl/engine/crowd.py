"""Simulating players who meet. Seats must move one after another, so each throws in every game at once."""

import numpy as np

from snl.engine.meeting import Meetings, deadlocked
from snl.engine.table import COUNTS, LONGEST_TURN, draw
from snl.limits import TooLongError
from snl.markov.moves import Array

CUT, STUCK = -2, -1  # in place of a winner's state
PATIENCE = 64  # rounds or throws with no game ending, before we first look for a deadlock


def play_out(meetings: Meetings, games: int, max_turns: int, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Each game's counts at the table, its last state and its winner. Turns are the winner's."""
    table, players = meetings.table, len(meetings.table.seats)
    totals, last, winner = np.zeros((games, len(COUNTS)), int), np.full(games, CUT), np.ones(games, int)
    game, counts = np.arange(games), np.zeros((games, len(COUNTS)), np.int32)
    state = np.repeat(table.seats[:, None], games, axis=1).astype(meetings.after.dtype)  # [seat, game]
    tiles, going = meetings.tile.take(state), np.ones(games, bool)
    quiet, patience, left = 0, PATIENCE, games

    def stop(ended: Array, states: Array | int, seat: int) -> None:
        """The games may play on for a while, but nothing more of them is kept."""
        if len(ended):
            which = game.take(ended)
            totals[which], totals[which, 0] = counts.take(ended, axis=0), turn
            last[which], winner[which], going[ended] = states, seat + 1, False

    for turn in range(1, max_turns + 1):  # noqa: B007
        for seat in range(players):
            stop(_take_turn(meetings, state, tiles, counts, going, seat, rng), STUCK, seat)
            won = np.flatnonzero((tiles[seat] >= table.game.board.goal) & going)
            won = won[table.won.take(state[seat].take(won))]
            stop(won, state[seat, won], seat)
        if meetings.hopeless.any():
            stop(np.flatnonzero(meetings.hopeless.take(state).all(axis=0) & going), STUCK, 0)
        left, before = int(np.count_nonzero(going)), left
        if (quiet := quiet + 1 if left == before else 0) == patience:
            still = np.flatnonzero(going)
            stop(still[_are_deadlocked(meetings, state[:, still], 0)], STUCK, 0)
            patience *= 2
        if left < 0.85 * len(going):  # dropping finished games costs as much as a throw
            keep = np.flatnonzero(going)
            game, counts, going = game.take(keep), counts.take(keep, axis=0), going.take(keep)
            state, tiles = state.take(keep, axis=1), tiles.take(keep, axis=1)
            if not len(game):
                break
    return totals, last, winner


def _take_turn(
    meetings: Meetings, state: Array, tiles: Array, counts: Array, going: Array, seat: int, rng: np.random.Generator
) -> Array:
    """One seat's turn in every game, in place. Returns the games in which that turn can never end."""
    table, even = meetings.table, bool(np.ptp(meetings.table.probability) == 0)
    entry = meetings.throw(state, tiles, seat, draw(table.probability, len(going), rng, even=even))
    counts += meetings.gains.take(entry, axis=0, mode="clip")
    throwing = np.flatnonzero(table.mid_turn.take(state[seat]) & going) if table.mid_turn.any() else np.zeros(0, int)
    endless = throwing[:0]
    for throws in range(1, LONGEST_TURN):
        if not len(throwing):
            return endless
        some, their_tiles = state.take(throwing, axis=1), tiles.take(throwing, axis=1)
        entry = meetings.throw(some, their_tiles, seat, draw(table.probability, len(throwing), rng, even=even))
        state[:, throwing], tiles[:, throwing] = some, their_tiles
        counts[throwing] += meetings.gains.take(entry, axis=0)
        stuck = _are_deadlocked(meetings, some, seat) if throws >= PATIENCE and throws.bit_count() == 1 else np.False_
        endless = np.append(endless, throwing[np.broadcast_to(stuck, len(throwing))])
        throwing = throwing[table.mid_turn.take(some[seat]) & ~stuck]
    raise TooLongError(f"One turn took over {LONGEST_TURN:,} throws. Set a limit on throws in a turn.")


def _are_deadlocked(meetings: Meetings, state: Array, seat: int) -> Array:
    rows, place = np.unique(np.roll(state, -seat, axis=0), axis=1, return_inverse=True)
    suspects = [tuple(meetings.table.states[row] for row in seats) for seats in rows.T]
    found = deadlocked(meetings.table.game, suspects)
    return np.array([each in found for each in suspects])[place.ravel()]
