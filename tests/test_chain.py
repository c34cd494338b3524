"""A reader's own chain, and a game's."""

from fractions import Fraction
from math import inf

import numpy as np
import pandas as pd
import pytest
from test_hard_games import gauntlet
from test_properties import random_game

import snl
from snl import limits
from snl.engine.game import one_player


def ruin(stake):
    return [(Fraction(1, 2), stake + 1), (Fraction(1, 2), stake - 1)] if 0 < stake < 4 else []


def test_the_gamblers_ruin():
    chain = snl.Chain(1, ruin)
    assert chain.states == [0, 1, 2, 3, 4]
    assert (chain.P.loc[0, 0], chain.P.loc[2, 3], list(chain.Q)) == (1, 0.5, [1, 2, 3])
    np.testing.assert_allclose(chain.N, [[1.5, 1, 0.5], [1, 2, 1], [0.5, 1, 1.5]])
    assert chain.ends.to_dict() == pytest.approx({0: 0.75, 4: 0.25})
    assert chain.to_go.tolist() == pytest.approx([0, 3, 4, 3, 0])
    assert (chain.mean, chain.std) == pytest.approx((3, 8**0.5))
    assert chain.distribution().loc[1:3].tolist() == pytest.approx([0.5, 0, 0.25])


def test_tuples_and_states_that_cannot_be_sorted():
    pairs = snl.Chain(
        (0, 0), lambda at: [(0.5, (at[0] + 1, at[1])), (0.5, (at[0], at[1] + 1))] if max(at) < 2 else None
    )
    assert (pairs.P.loc[(0, 0), (0, 1)], pairs.ends[2, 1], pairs.to_go[1, 1]) == pytest.approx((0.5, 0.25, 1))
    mixed = snl.Chain(None, lambda at: [(0.25, "lost"), (0.75, (1, None)), (0, "never")] * (at is None))
    assert mixed.states == list(mixed.P.index) == [None, "lost", (1, None)]
    assert mixed.ends.to_dict() == {"lost": 0.25, (1, None): 0.75}


def test_chains_that_may_never_end_or_have_ended():
    steps = {"a": [(0.5, "b"), (0.5, "trap")], "b": [(1, "end")], "trap": [(1, "trap")]}
    chain = snl.Chain("a", steps.get)
    assert (chain.ends.to_dict(), chain.mean, chain.distribution().to_dict()) == ({"end": 0.5}, inf, {2: 0.5})
    assert chain.to_go.to_dict() == {"a": inf, "b": 1, "end": 0, "trap": inf}
    assert chain.N.to_numpy().tolist() == [[1, 0.5, inf], [0, 1, 0], [0, 0, inf]]
    trapped, ended = snl.Chain("trap", steps.get), snl.Chain("end", steps.get)
    assert (trapped.ends.empty, trapped.distribution().empty, trapped.mean) == (True, True, inf)
    assert (ended.mean, ended.distribution().to_dict(), ended.N.shape) == (0, {0: 1}, (0, 0))


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (lambda state: [(0.5, 1), (0.4, 2)], r"step\(0\) add up to 0.9, not 1"),
        (lambda state: [(1.5, 1), (-0.5, 2)], "negative"),
        (lambda state: [(np.nan, 1)], "add up to nan"),
        (lambda state: {1: 0.5, 2: 0.5}, "pairs"),
        (lambda state: 3, "pairs"),
        (lambda state: [(1, [1])], "not hashable"),
        (lambda state: [(1, state + 1)], "without end"),
        ({}, "a function"),
    ],
)
def test_a_bad_step_is_refused(step, message, monkeypatch):
    monkeypatch.setattr(limits, "STATES", 100)
    with pytest.raises(ValueError, match=message):
        snl.Chain(0, step)


def test_a_large_chain_has_results_but_no_matrix():
    chain = snl.solve(snl.Game(board=snl.Board({}, tiles=5000), chance="d1")).chain
    assert chain.mean == pytest.approx(5000)
    with pytest.raises(ValueError, match="too large for P"):
        _ = chain.Q


@pytest.mark.parametrize("gates", [5, 25])
def test_a_very_long_chain_keeps_its_digits(gates):
    game, mean = snl.Game(board=gauntlet(gates)), float(sum(6**gate for gate in range(1, gates + 1)))

    def step(tile):
        return [(p, snl.move(game, tile, score)) for score, p in game.chance.items() if not game.wins_on(tile)]

    for chain in (snl.Chain(0, step), snl.solve(game).chain):
        assert (chain.mean, chain.N.loc[0].sum()) == pytest.approx((mean, mean), rel=1e-10)


@pytest.mark.parametrize("seed", range(80))
def test_a_games_chain_is_its_solution_by_whole_turns(seed):
    game = random_game(seed)[1]
    chain, exact = snl.solve(game).chain, snl.solve(one_player(game))
    np.testing.assert_allclose(chain.P.sum(axis=1), 1)
    assert chain.ends.sum() == pytest.approx(exact.finishes)
    # The matrix alone, read as a reader's chain, must give the same lengths.
    rows = chain.P.to_dict("index")
    again = snl.Chain(chain.start, lambda at: [(p, to) for to, p in rows[at].items() if at != game.board.goal])
    assert again.mean == pytest.approx(exact.moments("turns")[0]) == chain.mean
    assert again.distribution().head(20).to_dict() == pytest.approx(exact.distribution().head(20).to_dict())
    if exact.sure_to_end:
        pd.testing.assert_series_equal(chain.N.sum(axis=1), chain.to_go[chain.Q.index], check_names=False)


def test_a_games_states_are_tiles():
    chain = snl.solve(snl.Game(rules="6R", players=3)).chain
    assert chain.states == sorted(set(range(101)) - set(snl.Game().board.jumps))
    assert (chain.P.loc[0, 7], chain.ends.to_dict()) == (pytest.approx(1 / 36), {100: pytest.approx(1)})
    assert snl.solve(snl.Game(rules="6B")).chain.states[:3] == ["0, waiting to enter", 0, 2]


def test_one_move():
    moved = [snl.move(snl.Game(rules=rules), 97, 5) for rules in ("standard", "100R", "bounce")]
    assert (moved, snl.move(snl.Game(), 0, 1)) == ([102, 97, 78], 38)
    with pytest.raises(ValueError, match="tile"):
        snl.move(snl.Game(), 101, 1)


def test_a_bad_question_names_its_cause():
    exact = snl.solve(snl.Game())
    with pytest.raises(ValueError, match="Did you mean 'turns'"):
        exact.moments("turn")
    with pytest.raises(ValueError, match="one number"):
        exact.quantile([0.5, 0.9])
    with pytest.raises(ValueError, match="Did you mean 'turns'"):
        snl.solve(snl.Game(chance="d1")).quantile(0.5, "turn")
