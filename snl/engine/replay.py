"""One game, throw by throw."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

import numpy as np
import pandas as pd

from snl.checks import whole
from snl.engine.game import Game
from snl.engine.simulator import Seed, generator
from snl.engine.table import Table
from snl.engine.throw import State, starting_states, throw
from snl.model.chance import Outcome

MOST_THROWS = 100_000
COLUMNS = ["turn", "seat", "score", "start", "landed", "end", "event"]


def play(game: Game, *, throws: Iterable[int | Sequence[int]] | None = None, seed: Seed = None) -> pd.DataFrame:
    """Play one game, from a seed or from given `throws`, and return a row for each throw.

    A given throw is a score, or the faces of the dice, such as (2, 2). Play stops at a win or when the throws run
    out; from a seed it also stops when nobody can win.
    """
    table = Table(game)
    if throws is not None and seed is not None:
        raise ValueError("Give either throws or a seed, not both.")
    if isinstance(throws, str) or not isinstance(throws, Iterable | None):
        raise ValueError(f"Give the throws as a list, such as [6, 3, 1], not {throws!r}.")
    outcomes = _random(table, generator(seed)) if throws is None else (_given(table, each) for each in throws)
    states, seat, turn, rows = starting_states(game), 0, 1, []
    for outcome in islice(outcomes, MOST_THROWS):
        before = states[seat]
        states[seat], path = after, _ = throw(game, before, outcome)
        stuck = not after.won and all(table.moves.stuck[table.index[state]] for state in states)
        event = ", ".join(_events(before, after, path, stuck))
        rows.append((turn, seat + 1, outcome.score, before.tile, path[0] if path else None, after.tile, event))
        if after.won and throws is not None and next(outcomes, None):
            warnings.warn(f"The game was won on throw {len(rows)}; later throws were not played.", stacklevel=2)
        if after.won or (stuck and throws is None):
            break
        if not after.mid_turn:
            seat = (seat + 1) % game.players
            turn += seat == 0
    else:
        if len(rows) == MOST_THROWS:
            warnings.warn(f"The game was cut after {MOST_THROWS:,} throws, with no winner yet.", stacklevel=2)
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="throw"), COLUMNS).astype({"landed": "Int64"})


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


def _events(before: State, after: State, path: tuple[int, ...], stuck: bool) -> list[str]:
    happened = {
        "waits to enter": not before.entered and not after.entered,
        "enters": not before.entered and after.entered,
        "stays": before.entered and not path and before.tile == after.tile,
        "penalty": not path and before.tile != after.tile,
    }
    ending = {"throws again": after.mid_turn, "wins": after.won, "stuck": stuck}
    jumps = ["ladder" if end > start else "snake" for start, end in pairwise(path)]
    return [event for event in happened if happened[event]] + jumps + [event for event in ending if ending[event]]
