"""Players who meet, and special tiles. reference_mechanics.csv comes from an independent solver."""

from pathlib import Path

import pandas as pd
import pytest

import snl

REFERENCE = pd.read_csv(Path(__file__).with_name("reference_mechanics.csv"), keep_default_na=False).to_dict("records")
BOARDS = {"standard": snl.load_board("standard"), "small": snl.Board({2: 9, 4: 13, 14: 3, 18: 10}, tiles=20)}


@pytest.mark.parametrize("row", REFERENCE, ids=lambda row: "{board} {chance} {rules} {meet} {players}".format(**row))
def test_reference_values(row):
    board = BOARDS[row["board"]]
    board = board.with_jumps(
        board.jumps, miss=dict(each.split(":") for each in row["miss"].split()), again=row["again"].split()
    )
    rules = f"{row['rules']}+meet={row['meet']}"
    exact = snl.solve(snl.Game(board=board, chance=row["chance"], rules=rules, players=row["players"]))
    assert (exact.finishes, exact.seats.loc[1, "win"]) == pytest.approx(
        (row["finishes"], row["first_seat_win"]), abs=1e-8
    )
    for (metric, statistic), value in exact.summary.drop("final").stack().items():
        assert value == pytest.approx(row[f"{metric}_{statistic}"], abs=1e-7)


def test_three_players_on_the_standard_board():
    exact = snl.solve(snl.Game(rules="capture", players=3))
    assert (exact.wins[0], exact.moments("turns")[0]) == pytest.approx((0.34004603, 21.8495634), abs=1e-7)


@pytest.mark.parametrize("players", [4, 100])
def test_too_many_joint_states_are_refused_at_once_and_can_be_simulated(players, monkeypatch):
    monkeypatch.setattr("snl.engine.joint.Moves", None)
    game = snl.Game(rules="6R+swap", players=players)
    with pytest.raises(ValueError, match="joint states"):
        snl.solve(game)
    assert set(snl.simulate(game, games=200, seed=1)["status"]) == {"won"}


@pytest.mark.parametrize(
    "game",
    [
        # Each one's only move is a jump onto the other's tile.
        snl.Game(board=snl.Board({3: 6, 7: 2}, tiles=8), chance="d1", rules="block", positions=[2, 6]),
        # Alone, either would win. Here seat 1 is blocked, earns another throw, and is blocked again.
        snl.Game(board=snl.Board({}, tiles=8), chance="d1", rules="block+again=1", positions=[2, 3]),
        # Either would win alone, but each sends the other home just in time.
        snl.Game(board=snl.Board({}, tiles=8), chance="d1", rules="capture", players=2),
    ],
)
def test_players_who_hold_each_other_back_for_ever_are_stuck(game):
    exact = snl.solve(game)
    assert (exact.finishes, exact.shortest) == (0, None)
    assert set(snl.simulate(game, games=50, seed=1)["status"]) == {"stuck"}
    assert snl.play(game, seed=1)["event"].iloc[-1].endswith("stuck")


def test_play_names_what_happens():
    board = snl.Board({}, tiles=20, miss={5: 2}, again=[3])
    played = snl.play(snl.Game(board=board, rules="capture", players=2), throws=[3, 2, 1, 4, 2])
    assert played[["seat", "start", "end", "event"]].to_numpy().tolist() == [
        [1, 0, 3, "throws again"],
        [1, 3, 5, ""],
        [2, 0, 1, ""],
        [1, 5, 5, "misses a turn"],
        [2, 1, 5, "captures"],
        [1, 0, 2, ""],
    ]
    assert snl.solve(snl.Game(board=board)).chain.P.loc["5, with 1 to miss", 5] == pytest.approx(1)


@pytest.mark.parametrize(
    ("special", "message"),
    [
        ({"miss": {20: 1}}, "the goal"),
        ({"again": [0]}, "at least 1"),
        ({"again": [21]}, "board of 20"),
        ({"again": [4]}, "start of a jump"),
        ({"again": [5], "miss": {5: 1}}, "both"),
        ({"miss": {5: 0}}, "turns to miss"),
        ({"miss": [5]}, "as {tile: turns}"),
    ],
)
def test_bad_special_tiles(special, message):
    with pytest.raises(ValueError, match=message):
        snl.Board({4: 14}, tiles=20, **special)


def test_the_designer_keeps_special_tiles_and_refuses_meetings():
    blank = snl.Board({}, tiles=36, miss={13: 2}, again=[7])
    found = snl.design(snl.Game(board=blank), snakes=3, ladders=3, targets={"turns_mean": (14, 15)}, seed=1, tidy=False)
    assert (found.met, found.board.miss, found.board.again) == (True, {13: 2}, (7,))
    assert 14 <= snl.solve(snl.Game(board=found.board)).moments("turns")[0] <= 15
    with pytest.raises(ValueError, match="players meet"):
        snl.design(snl.Game(board=blank, rules="capture", players=2), snakes=1, ladders=1, targets={})
