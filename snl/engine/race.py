"""Several players' results, from each one's own game followed turn by turn.

Players do not interact. Seat w wins in round t if it finishes on its turn t, the seats before it are unfinished after
t turns, and the seats after it after t - 1. A count X travels with each chance as three moments: P(A), E[X; A] and
E[X²; A]. The rounds are summed until less than `TAIL` of the games that end are still going.
"""

from collections.abc import Iterator
from itertools import accumulate, islice

import numpy as np
from scipy.sparse import coo_array, csc_array

from snl.engine.table import Table
from snl.limits import TooLongError
from snl.markov.absorbing import TAIL
from snl.markov.moves import Array
from snl.markov.sums import factor, most_steps


def _turn_by_turn(table: Table, starts: Array, gain: Array) -> Iterator[Array]:
    """After each turn, an array [moment, state, start]. States that have won hold only that turn's winners."""
    # Each term carries one moment into another: E[(X + g)²] = E[X²] + 2g E[X] + g².
    terms: list[tuple[int, int, Array | int]] = [(0, 0, 1), (1, 1, 1), (2, 2, 1)]
    terms += [(0, 1, gain), (1, 2, 2 * gain), (0, 2, gain**2)]
    size, moments = len(table), 3

    def throws(chosen: Array) -> csc_array:
        state, outcome = np.nonzero(chosen & ~table.won[:, None])
        rows = np.concatenate([table.after[chosen & ~table.won[:, None]] + size * to for _, to, _ in terms])
        columns = np.concatenate([state + size * source for source, _, _ in terms])
        weights = [np.broadcast_to(table.probability * factor, chosen.shape)[state, outcome] for *_, factor in terms]
        return coo_array((np.concatenate(weights), (rows, columns)), shape=(size * moments,) * 2).tocsc()

    goes_on = table.mid_turn[table.after]
    last = throws(~goes_on)
    endless = ~table.moves.reaches(~table.mid_turn)
    earlier = throws(goes_on & ~endless[:, None]) if goes_on.any() else None
    settle = None if earlier is None else factor(earlier.T)
    here = np.zeros((size * moments, len(starts)))
    here[starts, np.arange(len(starts))] = 1
    while True:
        here = last @ (settle.solve(here, "T") if settle else here)
        yield here.reshape(moments, size, -1)


class Race:
    """Everything here is jointly with the game's ending: divide by its chance to condition on it."""

    def __init__(self, table: Table, winning: Array, finishes: float, count: str) -> None:
        starts, seats = np.unique(table.seats, return_inverse=True)
        sums, finals, self.tail = _follow(table, winning, finishes, starts, table.gains[count])
        going, ending = sums[:, 0].T[seats], sums[:, 1].T[seats]  # [seat, moment, round]
        nothing = np.broadcast_to([[1.0], [0.0], [0.0]], going.shape[1:])
        waiting = np.concatenate([np.broadcast_to(nothing[:, :1], (len(seats), 3, 1)), going[..., :-1]], axis=2)
        before = np.array(list(accumulate(going[:-1], _both, initial=nothing)))
        behind = np.array(list(accumulate(waiting[:0:-1], _both, initial=nothing)))[::-1]
        wins = np.array([_both(_both(a, b), c) for a, b, c in zip(before, ending, behind, strict=True)])

        self.wins: Array = wins[:, 0]  # [seat, round]
        self.total: Array = wins.sum(axis=(0, 2))  # the moments of the whole table's count
        rivals = before[:, 0] * behind[:, 0]
        self.finals: Array = np.sum([rivals[seat] @ finals[:, :, start] for seat, start in enumerate(seats)], axis=0)

        # A seat's own count, when it wins, when a later seat wins, and when an earlier seat wins.
        later, earlier = np.zeros_like(self.wins), np.zeros_like(self.wins)
        for seat in range(len(seats) - 1, 0, -1):
            later[seat - 1] = ending[seat, 0] * behind[seat, 0] + going[seat, 0] * later[seat]
        for seat in range(len(seats) - 1):
            earlier[seat + 1] = before[seat, 0] * ending[seat, 0] + waiting[seat, 0] * earlier[seat]
        own = rivals * ending[:, 1] + before[:, 0] * going[:, 1] * later + earlier * waiting[:, 1] * behind[:, 0]
        self.own: Array = own.sum(axis=1)


def _follow(table: Table, winning: Array, finishes: float, starts: Array, gain: Array) -> tuple[Array, Array, float]:
    """Sums [round, going or ending, moment, start], chances [round, winning state, start], and the tail."""
    seated = np.bincount(table.seats)[starts]
    groups = np.array([~table.won, table.won, winning * ~table.won], float)
    won = np.flatnonzero(table.won)
    entries = table.moves.graph.nnz * len(starts) * (20 if table.mid_turn.any() else 5)
    rounds = min(most_steps(entries), 2_000_000 // len(table.seats), 20_000_000 // (len(won) * len(starts)))
    sums, finals = [], []
    for here in islice(_turn_by_turn(table, starts, gain), rounds):
        sums.append(groups @ here)
        finals.append(here[0, won])
        if len(sums) % 8 == 0:
            going, _, hopeful = sums[-1][0]
            # At most: the chance that all are unfinished, times the chance that some seat would still win.
            tail = np.prod(going**seated) * min(1, seated @ (hopeful / np.maximum(going, 1e-300)))
            if tail <= TAIL * finishes:
                return np.swapaxes(sums, 1, 2), np.array(finals), float(tail)
    raise TooLongError(
        f"With {len(table.seats)} players this game can last over {rounds:,} rounds, too many to sum exactly. "
        "One player's means need no such sum: solve it with players=1."
    )


def _both(a: Array, b: Array) -> Array:
    """The moments of the sum of two independent counts."""
    return np.array([a[0] * b[0], a[0] * b[1] + a[1] * b[0], a[0] * b[2] + 2 * a[1] * b[1] + a[2] * b[0]])
