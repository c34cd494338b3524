"""The plots that several notebooks share. Each takes `ax=` and returns it."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from snl.engine.solver import Solution
from snl.limits import TooLongError
from snl.show.distributions import AXES
from snl.show.style import BLUE, INK, PERCENT, SKY, literal, use_style
from snl.show.words import percent

BARS = POINTS = "Circles are simulated means, with whiskers of one standard deviation. Diamonds are exact means."

use_style()


def panels(
    columns: int = 1, rows: int = 1, *, size: tuple[float, float] = (7.5, 3.8), **sharing: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, apart from pyplot, so that a notebook shows it once, with its caption."""
    figure = Figure(figsize=size, layout="constrained")
    return figure, figure.subplots(rows, columns, **sharing)


def plot_means(
    results: pd.DataFrame, metric: str, x: str, hue: str | None = None, *, ax: Axes | None = None, legend: bool = True
) -> Axes:
    """Rows of `measure`, as `BARS` describes them."""
    ax, rows = ax or panels()[1], results[results["metric"] == metric]
    places, groups = list(rows[x].unique()), list(rows.groupby(hue, sort=False)) if hue else [("Simulated", rows)]
    for number, (name, group) in enumerate(groups):
        at = group[x].map(places.index) + (number - (len(groups) - 1) / 2) * 0.6 / len(groups)
        ax.errorbar(at, group["simulated_mean"], group["simulated_std"], fmt="o", markersize=8, label=literal(name))
        ax.plot(at, group["exact_mean"], "D", color=INK, markersize=3, zorder=3, label=None if number else "Exact")
    ax.set_xticks(range(len(places)), map(literal, places))
    ax.set(xlabel=x.capitalize(), ylabel=AXES[metric], xlim=(-0.5, len(places) - 0.5))
    if legend:
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=4)
    return ax


def caveats(results: pd.DataFrame) -> str:
    stuck = " Where a game may never end, values are given that it does, and one that never ends has none."
    return stuck if results["conditional"].any() else ""


def lengths(exact: Solution, played: "pd.Series[float] | None" = None) -> pd.DataFrame:
    """The chance of each length, up to that of 999 games in 1,000. Empty if there is none, or it cannot be had."""
    with suppress(TooLongError):
        if exact.finishes:
            longest = exact.quantile(0.999)
            chances = exact.distribution("turns").loc[: int(longest)].to_frame("exact")
            if played is not None and len(played):
                chances["simulated"] = played.value_counts(normalize=True).reindex(chances.index, fill_value=0)
            return chances
    return pd.DataFrame(columns=["exact"]).rename_axis("turns")


def plot_lengths(chances: pd.DataFrame, *, ax: Axes | None = None, label: str = "Exact", **line: Any) -> Axes:
    """`lengths` as a curve, over a histogram if it has simulated games."""
    ax = ax or panels()[1]
    if "simulated" in chances:
        edges = np.append(chances.index, chances.index[-1] + 1) - 0.5
        ax.stairs(chances["simulated"], edges, fill=True, color=SKY, alpha=0.7, label="Simulated")
    if len(chances):
        line = {"color": INK, "marker": "o" * (len(chances) < 25)} | line
        ax.plot(chances.index, chances["exact"], **line, label=literal(label))
        ax.legend()
    elif not ax.lines:
        ax.text(
            0.5, 0.5, "No lengths to show:\nthe game never ends, or takes too long", ha="center", transform=ax.transAxes
        )
    ax.set(xlabel=AXES["turns"], ylabel="Share of games")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PERCENT)
    ax.update_datalim([(0, 0)])
    ax.margins(0.02)
    return ax


def plot_seats(wins: "pd.Series[float]", *, ax: Axes | None = None) -> Axes:
    """Each seat's chance of winning, against an even share."""
    ax = ax or panels()[1]
    bars = ax.bar(wins.index, wins.fillna(0), 0.7, color=BLUE, alpha=0.8)
    if len(wins) <= 8:
        ax.bar_label(bars, [percent(win) for win in wins.fillna(0)], fontsize=8, padding=3)
    ax.axhline(1 / len(wins), color=INK, linestyle="--", linewidth=0.8, label="An even share")
    ax.set(xlabel="Seat", ylabel="Chance of winning", xlim=(0.3, len(wins) + 0.7))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    ax.yaxis.set_major_formatter(PERCENT)
    ax.margins(y=0.25)
    ax.legend(loc="upper right")
    return ax
