"""One look for every figure. Colours are Okabe and Ito's, which colour-blind readers can tell apart."""

from collections.abc import Iterable
from itertools import cycle

import matplotlib as mpl
from matplotlib.rcsetup import cycler

BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PINK, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
INK, GREY = "#222222", "#8C8C8C"
FIXED = {
    **{"standard": BLUE, "6R": SKY, "6R+R": GREEN, "6B": ORANGE, "100R": PINK, "bounce": YELLOW},
    **{"d6": BLUE, "cowries": ORANGE, "2d6": GREEN},
    **{"alternative": RED, "alternative-stand-in": RED},
    **{"milton-bradley-48": SKY, "victorian-1901": GREEN, "miaou-miaou": ORANGE},
    **{"leela": PINK, "rosetta-code": GREY, "snake": RED, "ladder": BLUE},
    **{"share": GREY, "capture": RED, "swap": GREEN, "block": BLUE},
}


def use_style() -> None:
    """Set the compendium's look for every later plot. It needs no seaborn, which takes a second to import."""
    mpl.rcdefaults()  # whatever the reader's matplotlibrc says
    size, ink = 8.5, ".15"  # the size is that of the paper's captions, at the paper's width
    mpl.rc("font", family="DejaVu Sans", size=size)
    mpl.rc("text", color=ink)
    mpl.rc("figure", figsize=(6.5, 3.2))
    mpl.rc("figure.constrained_layout", use=True)
    mpl.rc("axes", labelsize=size, titlesize=size, labelcolor=ink, edgecolor=ink, linewidth=1, axisbelow=True)
    mpl.rc("axes", prop_cycle=cycler(color=[BLUE, ORANGE, GREEN, RED, PINK, SKY]))
    mpl.rc("axes.spines", right=False, top=False)
    for ticks in ("xtick", "ytick"):
        mpl.rc(ticks, labelsize=size, color=ink)
    for major in ("xtick.major", "ytick.major"):
        mpl.rc(major, size=4.8, width=1)
    for minor in ("xtick.minor", "ytick.minor"):
        mpl.rc(minor, size=3.2, width=0.8)
    mpl.rc("grid", color=".8")
    mpl.rc("lines", linewidth=1.2, markersize=4.8, solid_capstyle="round")
    mpl.rc("patch", linewidth=0.8, edgecolor="white", force_edgecolor=True)
    mpl.rc("legend", fontsize=size, title_fontsize=size, frameon=False)
    mpl.rc("pdf", fonttype=42)


def literal(text: object) -> str:
    """Text that matplotlib draws as it is, so that a $ in a board's name is a dollar."""
    return str(text).replace("$", r"\$")


def colours(names: Iterable[str]) -> dict[str, str]:
    """A known rule set, board or mechanism always has its own colour. Others take what is left."""
    names = list(dict.fromkeys(names))
    taken = {FIXED.get(name) for name in names}
    spare = cycle([colour for colour in (GREEN, SKY, PINK, ORANGE, RED, BLUE, YELLOW) if colour not in taken] + [GREY])
    return {name: FIXED.get(name) or next(spare) for name in names}
