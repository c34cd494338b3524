"""Many games at once, with NumPy: the draft's method."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

import numpy as np
import pandas as pd

from snl import limits
from snl.checks import whole
from snl.engine.crowd import play_out
from snl.engine.game import Game, as_game
from snl.engine.meeting import Meetings
from snl.engine.table import COUNTS, LONGEST_TURN, METRICS, Table, draw
from snl.markov.moves import Array

Seed: TypeAlias = int | Sequence[int] | np.random.SeedSequence | np.random.Generator | None
STATUSES = ("won", "stuck", "cut")
WON, STUCK, CUT = range(3)
BATCH = 2**15  # counters moved at once: few enough to stay in the processor's cache
STRIDE_ENTRIES, STRIDE_THROWS = 2**17, 8  # at most
IDLE_STEPS = 12  # at most, before finished games are dropped


def simulate(game: Game, *, games: int = 100_000, seed: Seed = None, max_turns: int | None = None) -> pd.DataFrame:
    """Play `games` games, and return a row for each: the five metrics, the winner and the status.

    The status is "won", "stuck" (nobody can win any more) or "cut" (still going after `max_turns`, which by default
    is 100 for each tile and at least 10,000). Metrics are missing unless the game was won.
    """
    games = whole(games, "The number of games", 1, limits.GAMES)
    meetings = Meetings(game) if as_game(game).meets else None
    table, rng = meetings.table if meetings else Table(game), generator(seed)
    default = max(10_000, 100 * game.board.tiles)
    max_turns = default if max_turns is None else whole(max_turns, "max_turns", 1, limits.TURNS)
    alone = game.players == 1
    run = (
        partial(play_out, meetings)
        if meetings
        else partial(_alone if alone else _together, table, Strides.of(table, alone=alone))
    )

    metrics = np.empty((len(METRICS), games))
    winner, status = np.empty(games, np.int16), np.empty(games, np.int8)
    status_of = np.select([table.won, table.moves.stuck], [WON, STUCK], CUT)
    status_of = np.append(status_of, [CUT, STUCK]).astype(np.int8)  # for the last states -2 and -1 of play_out
    size = (16 if meetings else 1) * BATCH // game.players  # where players meet, only one seat moves at a time
    for first in range(0, games, size):
        batch = slice(first, min(first + size, games))
        counts, state, winner[batch] = run(batch.stop - first, max_turns, rng)
        metrics[:-1, batch], metrics[-1, batch] = counts.T, table.tile.take(state, mode="clip")
        status[batch] = status_of.take(state)
        status[batch][counts[:, 0] > max_turns] = CUT
    if game.players > 1:
        metrics[1:-1] /= game.players
    unwon = status != WON
    metrics[:, np.flatnonzero(unwon)] = np.nan
    if cut := np.count_nonzero(status == CUT):
        warnings.warn(
            f"{cut:,} of {games:,} games were cut at max_turns={max_turns:,}, so means over the rest are too low.",
            stacklevel=2,
        )
    results = pd.DataFrame(metrics.T, columns=list(METRICS), copy=False)
    results["winner"] = pd.arrays.IntegerArray(winner, unwon)
    results["status"] = pd.Categorical.from_codes(status, pd.Index(STATUSES))
    return results


def generator(seed: Seed) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise ValueError(f"The seed must be a whole number, 0 or more, not {seed!r}.") from None


@dataclass(frozen=True)
class Strides:
    """The table, with a column for each run of several throws, so that one look-up makes them all."""

    after: Array
    gains: Array  # [state and column, count]
    probability: Array
    even: bool

    @classmethod
    def of(cls, table: Table, *, alone: bool) -> "Strides":
        """A player alone needs no pause between turns, and stops once stuck. Among rivals a stride is one throw."""
        gains = np.stack([table.gains[count] for count in COUNTS], axis=-1)
        # The smallest types that will do, since the look-ups are bound by the processor's cache.
        gains = gains.astype(np.min_scalar_type(int(gains.max()) * STRIDE_THROWS * IDLE_STEPS))
        after = table.after.astype(np.min_scalar_type(len(table)))
        if alone:
            after[table.moves.stuck], gains[table.moves.stuck] = np.flatnonzero(table.moves.stuck)[:, None], 0
        one_after, one_gains, probability = after, gains, table.probability
        for _ in range(STRIDE_THROWS - 1):
            if not alone or after.size * len(table.probability) > STRIDE_ENTRIES:
                break
            # Put one more throw in front: whole rows are copied, which is quick.
            gains = gains.take(one_after, axis=0).reshape(len(table), -1, len(COUNTS))
            gains += one_gains.repeat(len(probability), axis=1)
            after = after.take(one_after, axis=0).reshape(len(table), -1)
            probability = np.outer(table.probability, probability).ravel()
        return cls(after.ravel(), gains.reshape(-1, len(COUNTS)), probability, len(set(table.outcomes.values())) == 1)

    def step(self, state: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """Each counter's next state, and what it adds to the counts."""
        width = len(self.probability)
        entry = np.multiply(state, width, dtype=np.intp)
        entry += draw(self.probability, len(state), rng, even=self.even)
        return self.after.take(entry), self.gains.take(entry, axis=0)

    def turn(self, state: Array, mid_turn: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """As `step`, but on to the end of each counter's turn."""
        state, gains = self.step(state, rng)
        gains = gains.astype(np.int32)  # a turn has no bound on its throws
        throwing = np.flatnonzero(mid_turn.take(state)) if mid_turn.any() else np.zeros(0, int)
        for _ in range(LONGEST_TURN):
            if not len(throwing):
                return state, gains
            state[throwing], more = self.step(state[throwing], rng)
            gains[throwing] += more
            throwing = throwing[mid_turn.take(state[throwing])]
        raise limits.TooLongError(f"One turn took over {LONGEST_TURN:,} throws. Set a limit on throws in a turn.")


def _alone(
    table: Table, strides: Strides, games: int, max_turns: int, rng: np.random.Generator
) -> tuple[Array, Array, Array | int]:
    """Each game's counts, its last state and its winner."""
    all_counts, last = np.zeros((games, len(COUNTS)), np.int32), np.empty(games, int)
    game, state, counts = np.arange(games), np.full(games, table.seats[0]), all_counts.copy()
    playing = ~(table.won | table.moves.stuck)
    while len(game):
        # Dropping finished games costs as much as a step, so they idle for a few.
        state, gains = strides.step(state, rng)
        for _ in range(2 if len(game) > 500 else IDLE_STEPS - 1):
            state, more = strides.step(state, rng)
            gains += more
        counts += gains
        going = playing.take(state)
        if counts.max() > max_turns:
            going &= (counts[:, 0] <= max_turns) & (counts[:, 1] <= LONGEST_TURN + 100 * max_turns)
        if not going.all():
            _rows(all_counts)[game], last[game] = _rows(counts), state
            keep = np.flatnonzero(going)
            game, state, counts = game.take(keep), state.take(keep), counts.take(keep, axis=0)
    return all_counts, last, 1


def _together(
    table: Table, strides: Strides, games: int, max_turns: int, rng: np.random.Generator
) -> tuple[Array, Array, Array | int]:
    """As `_alone`, a round at a time. Counts are the table's totals, but turns are the winner's."""
    players = len(table.seats)
    totals, last, winner = np.zeros((games, len(COUNTS)), int), np.empty(games, int), np.ones(games, int)
    game, state = np.arange(games), np.repeat(table.seats[:, None], games, axis=1)  # [seat, game]
    counts = np.zeros((players, games, len(COUNTS)), np.int32)
    hope = np.select([table.won, table.moves.stuck], [2, 0], 1).astype(np.int8)
    for turn in range(1, max_turns + 1):
        state, gains = strides.turn(state.ravel(), table.mid_turn, rng)
        state, gains = state.reshape(players, -1), gains.reshape(counts.shape)
        counts += gains
        hopes = hope.take(state)
        over = (hopes.max(axis=0) != 1) | (turn == max_turns)
        if over.any():
            ended, keep = np.flatnonzero(over), np.flatnonzero(~over)
            seat = hopes[:, ended].argmax(axis=0)
            unplayed = np.arange(players)[:, None, None] > seat[:, None]  # seats after the winner never took this turn
            totals[game[ended]] = (counts[:, ended] - gains[:, ended] * unplayed).sum(axis=0)
            totals[game[ended], 0], last[game[ended]], winner[game[ended]] = turn, state[seat, ended], seat + 1
            game, state, counts = game[keep], state.take(keep, axis=1), counts.take(keep, axis=1)
            if not len(game):
                break
    return totals, last, winner


def _rows(counts: Array) -> Array:
    """A view with each row as one item, which NumPy scatters several times faster."""
    return counts.view("V16")[:, 0]
