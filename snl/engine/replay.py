"""One game, throw by throw."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from snl.checks import whole
from snl.engine.game import Game, as_game
from snl.engine.meeting import Meetings, deadlocked
from snl.engine.simulator import Seed, generator
from snl.engine.table import Table
from snl.engine.throw import Throw, starting_states, throw_among
from snl.model.chance import Outcome

MOST_THROWS = 100_000
COLUMNS = ["turn", "seat", "score", "start", "landed", "end", "event"]


def play(game: Game, *, throws: Iterable[int | Sequence[int]] | None = None, seed: Seed = None) -> pd.DataFrame:
    """Play one game, from a seed or from given `throws`, and return a row for each throw.

    A given throw is a score, or the faces of the dice, such as (2, 2). Play stops at a win or when the throws run
    out; from a seed it also stops when nobody can win.
    """
    meetings = Meetings(game) if as_game(game).meets else None
    table = meetings.table if meetings else Table(game)
    hopeless = meetings.hopeless if meetings else table.moves.stuck
    if throws is not None and seed is not None:
        raise ValueError("Give either throws or a seed, not both.")
    if isinstance(throws, str) or not isinstance(throws, Iterable | None):
        raise ValueError(f"Give the throws as a list, such as [6, 3, 1], not {throws!r}.")
    outcomes = _random(table, generator(seed)) if throws is None else (_given(table, each) for each in throws)
    states, seat, turns = tuple(starting_states(game)), 0, [0] * game.players
    rows: list[tuple[object, ...]] = []
    outcome = next(outcomes, None)
    while outcome is not None:
        before, (thrown, states) = states[seat], throw_among(game, states, seat, outcome)
        after = thrown.state
        turns[seat] += thrown.counts.turns
        stuck = all(hopeless[table.index[state]] for state in states)
        mover, searching = (seat + (not after.mid_turn)) % game.players, len(rows) > 500 and len(rows).bit_count() == 1
        if meetings and not (stuck or after.won) and (searching or thrown.event == "blocked"):
            position = (*states[mover:], *states[:mover])
            stuck = position in deadlocked(game, [position], 20_000 if searching else 20)
        score, landed = outcome.score if thrown.counts.throws else None, thrown.path[0] if thrown.path else None
        rows.append((turns[seat], seat + 1, score, before.tile, landed, after.tile, _events(thrown, stuck)))
        outcome = next(outcomes, None) if thrown.counts.throws else outcome
        if after.won and throws is not None and outcome:
            warnings.warn(f"The game was won on throw {len(rows)}; later throws were not played.", stacklevel=2)
        if after.won or (stuck and throws is None):
            break
        if len(rows) == MOST_THROWS:
            warnings.warn(f"The game was cut after {MOST_THROWS:,} throws, with no winner yet.", stacklevel=2)
            break
        seat = mover
    played = pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="throw"), COLUMNS)
    return played.astype({"landed": "Int64"} | ({"score": "Int64"} if game.board.miss else {}))


def _random(table: Table, rng: np.random.Generator) -> Iterator[Outcome]:
    outcomes = list(table.outcomes)
    while True:
        yield from (outcomes[drawn] for drawn in rng.choice(len(outcomes), size=100, p=table.probability))


def _given(table: Table, given: int | Sequence[int]) -> Outcome:
    chance = table.game.chance
    if isinstance(given, Outcome):
        return given
    if isinstance(given, Iterable) and not isinstance(given, str):
        faces = [whole(face, "A face") for face in given]
        if not faces or len(faces) != chance.dice or not all(1 <= face <= chance.sides for face in faces):
            raise ValueError(f"{chance.name} cannot show the faces {tuple(faces)}.")
        return Outcome(sum(faces), len(faces) > 1 and len(set(faces)) == 1)
    possible = [outcome for outcome in table.outcomes if outcome.score == whole(given, "A throw")]
    if not possible:
        raise ValueError(f"{chance.name} cannot score {given}.")
    if len(possible) > 1:
        raise ValueError(f"A score of {given} may or may not be a double. Give the faces, such as (2, 2).")
    return possible[0]


def _events(thrown: Throw, stuck: bool) -> str:
    jumps = ["ladder" if end > start else "snake" for start, end in pairwise(thrown.path)]
    ending = {"throws again": thrown.state.mid_turn, "wins": thrown.state.won, "stuck": stuck}
    return ", ".join(filter(None, [thrown.event, *jumps, *(event for event in ending if ending[event])]))
