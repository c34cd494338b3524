"""A step of the search for aims so narrow that the usual forecasts seldom hit them.

`Trends` forecasts every place for a lifted jump. If the game can be rehearsed, several jumps are lifted in turn, a few
places for each are rehearsed, and the best of all those boards is judged. Otherwise one forecast must do.
"""

from math import log
from typing import NamedTuple

import numpy as np

from snl.designer.brief import total_loss
from snl.designer.rehearsal import Rehearsal, can_rehearse
from snl.designer.search import COLD, Search, Try
from snl.designer.trends import Trends
from snl.engine.game import Game
from snl.markov.moves import Array

LIFTS, PLACES = 4, 5  # jumps in one rehearsal, and places for each
LEAST_HEAT = 0.1  # in drawing those places, so that they differ
KEEN = 3  # what looks weigh in drawing them while tidying, when a rehearsal will see to the aims


class Move(NamedTuple):
    jumps: dict[int, int]
    clutter: float
    change: Array  # in the totals that `Trends` follows
    forecast: Array


class Scout:
    def __init__(self, search: Search, game: Game) -> None:
        self.search, self.trends = search, Trends(search.lookahead, search.targets, game.players)
        self.rehearsal = Rehearsal(game) if can_rehearse(game) else None
        self.most_lifts = LIFTS if self.rehearsal else 1

    def step(self, current: Try, lifts: int, heat: float, tidiness: float) -> Try:
        moves = self._moves(current, lifts, heat, tidiness)
        if not moves:
            return current
        best, likely_loss = self._best(current, moves)
        # The most loss that is accepted. A board that meets the aims always is.
        bar = max(current.loss - heat * log(1 - self.search.rng.random()) - best.clutter, 0)
        if likely_loss > bar + heat:
            return current
        tried = self._judge(current, best)
        return tried if tried.loss <= bar else current

    def tidy(self, current: Try, lifts: int) -> Try:
        """A tidier board that still meets the aims, or else this one."""
        moves = [move for move in self._moves(current, lifts, COLD, KEEN * self.search.tidiness) if move.clutter < 0]
        if not moves:
            return current
        best, likely_loss = self._best(current, moves)
        if likely_loss > 0:
            return current
        tried = self._judge(current, best)
        return tried if tried.loss == 0 else current

    def _moves(self, current: Try, lifts: int, heat: float, tidiness: float) -> list[Move]:
        starts = self.search.rng.choice(list(current.jumps), lifts, replace=False).tolist()
        places, spread = (PLACES, max(heat, LEAST_HEAT)) if self.rehearsal else (1, heat)
        return [move for start in starts for move in self._shortlist(current, start, spread, tidiness, places)]

    def _best(self, current: Try, moves: list[Move]) -> tuple[Move, float]:
        """The most promising move and its likely loss. One that meets the aims beats any that does not."""
        loss = total_loss(self.search.targets, self._likely(current, moves))
        best = min(range(len(moves)), key=lambda move: (loss[move] > 0, loss[move] + moves[move].clutter))
        return moves[best], float(loss[best])

    def _judge(self, current: Try, move: Move) -> Try:
        tried = self.search.judge(move.jumps)
        self.trends.learn(move.change, current.values, tried.values)
        return tried

    def _shortlist(self, current: Try, start: int, heat: float, tidiness: float, length: int) -> list[Move]:
        search, rest = self.search, dict(current.jumps)
        lifted = start, rest.pop(start)
        places, clutter = search.places(current, rest, lifted, tidiness)
        changes = self.trends.changes(rest, lifted, places)
        forecasts = np.array(self.trends.forecast(current.values, changes))
        noise = np.log(search.rng.standard_exponential(len(places)))
        scores = (total_loss(search.targets, forecasts) + clutter) / heat + noise
        moves = []
        for chosen in scores.argsort()[:length]:
            start, end = divmod(int(places[chosen]), search.game.board.tiles + 1)
            moves.append(Move(rest | {start: end}, clutter[chosen], changes[chosen], forecasts[:, chosen]))
        return moves

    def _likely(self, current: Try, moves: list[Move]) -> Array:
        """Each target's value [target, move]. A rehearsal is cut short, so only its ratios are used."""
        forecasts = np.transpose([move.forecast for move in moves])
        if not self.rehearsal:
            return forecasts
        kept = self.search.game.board.jumps
        boards = [{**kept, **jumps} for jumps in (current.jumps, *(move.jumps for move in moves))]
        values = self.rehearsal.values(self.search.targets, boards)
        with np.errstate(all="ignore"):
            rehearsed = np.array(current.values)[:, None] * values[:, 1:] / values[:, :1]
        likely = np.where(np.isfinite(rehearsed), rehearsed, forecasts)
        for move, after in zip(moves[::2], likely.T[::2], strict=True):  # all would crowd out the earlier steps
            self.trends.learn(move.change, current.values, after)
        return likely
