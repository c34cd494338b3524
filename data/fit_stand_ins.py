"""Fit five more stand-ins for the draft's alternative board. `make stand-ins` runs this.

Each has all that the draft says of that board: 12 snakes, 12 ladders, one snake in the last six tiles, no ladder to
100, a shortest game of 7, and the eight statistics of Tables 6 to 8 to within one standard error of 100,000 games.
"""

from itertools import count

import snl
from snl.paths import BOARDS
from snl.study.standin import fits_the_draft, targets

SOURCE = "A stand-in, not a real board: fitted to Tables 6 to 8 of the draft by data/fit_stand_ins.py, seed {seed}."


def main() -> None:
    seeds = count(1)
    for number in range(1, 6):
        for seed in seeds:
            blank = snl.Game(board=snl.Board({}))
            found = snl.design(blank, snakes=12, ladders=12, targets=targets(), free=[100], seed=seed)
            fits = fits_the_draft(found.board)
            print(f"Seed {seed} {'fits' if fits else 'does not fit'}.", flush=True)
            if fits:
                name = f"stand-in-{number}"
                board = snl.Board(found.board.jumps, name=name, source=SOURCE.format(seed=seed))
                board.save(BOARDS / "stand-ins" / f"{name}.toml")
                break


if __name__ == "__main__":
    main()
