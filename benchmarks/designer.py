"""How often and how fast `snl.design` meets briefs that are known to be feasible. `make bench-design` runs this."""

from statistics import median
from time import perf_counter
from typing import Any

import numpy as np

import snl
from snl.designer.brief import Target

BRIEFS = 60
NAMES = ["turns_mean", "turns_std", "throws_mean", "snakes_mean", "snakes_std", "ladders_mean", "ladders_std"]
NAMES += ["final_mean", "turns_p50", "turns_p90", "shortest", "first_seat_win"]


def ordinary_brief(seed: int) -> tuple[snl.Game, dict[str, Any]]:
    """One to three statistics of a random playable board, each give or take a little."""
    rng = np.random.default_rng(seed)
    tiles = int(rng.choice([30, 49, 64, 72, 100, 120]))
    chance, rules = (
        rng.choice(["d6", "d6", "d8", "2d6", "cowries"]),
        rng.choice(["standard", "6R", "6RR", "6B", "100R"]),
    )
    setting: dict[str, Any] = {"chance": str(chance), "rules": str(rules), "players": int(rng.integers(1, 5))}
    blank = snl.Game(board=snl.Board({}, tiles=tiles), **setting)
    jumps: dict[str, Any] = {kind: int(rng.integers(2, tiles // 10 + 2)) for kind in ("snakes", "ladders")}
    witness = snl.design(blank, **jumps, targets={}, tidy=False, seed=rng, progress=False)
    assert witness.met
    exact, targets = snl.solve(snl.Game(board=witness.board, **setting)), {}
    for name in map(str, rng.choice(NAMES, rng.integers(1, 4), replace=False)):
        value = Target(name, 0, 0).measure(exact)
        slack = {"final_mean": 0.05, "first_seat_win": 0.002}.get(name, 0.02 * value)
        targets[name] = (value - slack, value + slack)
    return blank, jumps | {"targets": targets}


def trial(title: str, briefs: list[tuple[snl.Game, dict[str, Any]]]) -> None:
    seconds, met = [], 0
    for seed, (game, brief) in enumerate(briefs):
        start = perf_counter()
        found = snl.design(game, **brief, seed=1000 + seed, progress=False)
        seconds.append(perf_counter() - start)
        met += found.met
        if not found.met:
            print(f"Missed brief {seed}, {game}:\n{found.report}")
    print(f"| {title} | {met} of {len(briefs)} | {median(seconds):.1f} s | {max(seconds):.1f} s |", flush=True)


def needle(mean: float) -> tuple[snl.Game, dict[str, Any]]:
    brief = {"snakes": 7, "ladders": 3, "targets": {"turns_mean": (mean - 5e-7, mean + 5e-7)}}
    return snl.Game(board=snl.Board({}), rules="100R"), brief


if __name__ == "__main__":
    print("| Briefs | Met | Median time | Longest |\n|---|---|---|---|")
    trial("Ordinary, of one to three targets", [ordinary_brief(seed) for seed in range(BRIEFS)])
    trial("IBM's mean of 66.978705, a seed each", [needle(66.978705)] * 20)
    trial("Other means to six decimals, from 25 to 120", [needle(round(m, 6)) for m in np.geomspace(25.1, 119.9, 10)])
