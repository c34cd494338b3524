import pytest
from fit_stand_ins import fits_the_draft

import snl
from snl.study.standin import stand_ins


def blank(tiles=64, **game):
    return snl.Game(board=snl.Board({}, tiles=tiles), **game)


def assert_playable(board, snakes, ladders):
    ends = [*board.jumps, *board.jumps.values()]
    assert (len(board.snakes), len(board.ladders), len(set(ends))) == (snakes, ladders, 2 * (snakes + ladders))
    assert all(board.place(start)[1] != board.place(end)[1] for start, end in board.jumps.items())
    assert snl.solve(snl.Game(board=board)).sure_to_end


@pytest.mark.parametrize(
    ("game", "targets"),
    [
        (blank(players=3), {"throws_mean": (19.5, 20.5), "turns_p90": (None, 30)}),
        (blank(chance="cowries", rules="100R"), {"turns_mean": (24, 25)}),
        (blank(rules="6R+R+6B+penalty=cancel"), {"snakes_mean": (2, 2.2), "shortest": (3, None)}),
    ],
)
def test_a_brief_is_met_by_a_playable_board(game, targets):
    found = snl.design(game, snakes=5, ladders=4, targets=targets, seed=1, tidy=False)
    assert found.met
    assert_playable(found.board, 5, 4)
    exact = snl.solve(snl.Game(board=found.board, players=game.players))  # the board remembers its chance and rules
    name, (low, high) = next(iter(targets.items()))
    assert low <= exact.summary.loc[name.split("_")[0], "mean"] == found.report.loc[name, "achieved"] <= high


def test_ibms_mean_to_six_decimals():
    targets = {"turns_mean": (66.9787045, 66.9787055)}
    found = snl.design(blank(100, rules="100R"), snakes=7, ladders=3, targets=targets, seed=1)
    assert f"{float(snl.rational_mean(snl.Game(board=found.board))):.6f}" == "66.978705"


def test_kept_jumps_free_tiles_and_the_seed():
    game = snl.Game(board=snl.Board({4: 24}, tiles=49, labels={4: "Thrift"}))
    one, again, other = (
        snl.design(game, snakes=3, ladders=3, targets={}, free=range(30, 40), seed=s).board for s in (1, 1, 2)
    )
    assert one == again != other
    assert (one.jumps[4], one.labels) == (24, {4: "Thrift"})
    assert not {*one.jumps, *one.jumps.values()} & set(range(30, 40))


def test_tidy_boards_cross_less():
    def crossings(tidy):
        board = snl.design(blank(), snakes=6, ladders=6, targets={}, seed=1, tidy=tidy).board
        lines = [[complex(*board.place(tile)) for tile in jump] for jump in board.jumps.items()]

        def parts(line, points):
            sides = [((point - line[0]) / (line[1] - line[0])).imag for point in points]
            return sides[0] * sides[1] < -1e-9

        return sum(parts(a, b) and parts(b, a) for a in lines for b in lines) // 2

    assert crossings(True) <= 2 < crossings(False)


def test_a_miss_is_reported():
    found = snl.design(
        blank(), snakes=2, ladders=0, targets={"turns_mean": (2, 3), "shortest": (1, None)}, seed=1, steps=50
    )
    assert not found.met
    assert found.report["met"].to_dict() == {"turns_mean": False, "shortest": True}
    assert "misses turns_mean" in repr(found)


def test_a_full_board_is_filled():
    assert_playable(snl.design(blank(16), snakes=2, ladders=6, targets={}, seed=1, may_stick=True, steps=0).board, 2, 6)


@pytest.mark.parametrize(
    ("game", "brief", "message"),
    [
        (blank(30), {"snakes": 8, "ladders": 8}, "do not fit"),
        (snl.Game(), {}, "already has 9 ladders"),
        (blank(), {"targets": {"turn_mean": (1, 2)}}, "Did you mean 'turns_mean'"),
        (blank(), {"targets": {"turns_mean": 20}}, r"as \(low, high\)"),
        (blank(), {"targets": {"turns_mean": (21, 20)}}, "low end first"),
        (blank(), {"targets": {"first_seat_win": (0.4, 0.6)}}, "No board can meet"),
        (blank(chance="d4", rules="6B"), {}, "lets a player enter"),
    ],
)
def test_an_impossible_brief_is_refused(game, brief, message):
    with pytest.raises(ValueError, match=message):
        snl.design(game, **{"snakes": 2, "ladders": 2, "targets": {}} | brief)


def test_six_different_stand_ins_fit_the_draft():
    boards = stand_ins()
    assert len({tuple(board.jumps.items()) for board in boards}) == 6
    assert all(map(fits_the_draft, boards))
    assert not fits_the_draft(boards[0].with_jumps({**boards[0].jumps, 98: 30}))
