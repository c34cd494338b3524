"""Kept only so that readers' copies of release 0.1's third notebook still run."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from snl.show.distributions import AXES
from snl.show.style import INK, literal, use_style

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
