"""The plots that several notebooks share. Each takes `ax=` and returns it."""

from contextlib import suppress
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from snl.engine.solver import Solution
from snl.limits import TooLongError
from snl.show.style import BLUE, FIXED, GREY, INK, PERCENT, SKY, colours, literal, use_style
from snl.show.words import amount, percent

AXES = {
    "turns": "Turns to win",
    "throws": "Throws for each player",
    "snakes": "Snakes met by each player",
    "ladders": "Ladders met by each player",
    "final": "Winner's final position (tile)",
    "rules": "Rules",
    "players": "Number of players",
    "board": "Board",
    "chance": "Chance mechanism",
}
EXACT: dict[str, Any] = {
    "marker": "D",
    "color": INK,
    "markersize": 4.5,
    "linestyle": "none",
    "markeredgecolor": "white",
    "markeredgewidth": 0.5,
}
BARS = (
    "Bars are simulated means, and whiskers reach one standard deviation "
    "of the games either side. Diamonds and numbers are exact means."
)
POINTS = (
    "Coloured marks are simulated means, with their 95% confidence intervals "
    "where these are wide enough to see. Diamonds and numbers are exact means."
)
HATCHES = ("", "///", "...", "xx", "\\\\", "++")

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
    """Rows of `measure` as `BARS`. Final positions differ too little for bars, and are drawn as `POINTS`.

    Columns `low` and `high`, if present, are drawn as the range over the stand-ins.
    """
    ax = ax or panels()[1]
    rows = results[results["metric"] == metric]
    places, groups = list(dict.fromkeys(rows[x])), list(dict.fromkeys(rows[hue])) if hue else [None]
    palette, width = colours(map(str, rows[hue or x])), 0.8 / len(groups)
    for row in rows.to_dict("records"):
        group = groups.index(row[hue]) if hue else 0
        colour = BLUE if (hue or x) == "players" else palette[str(row[hue or x])]
        _plot_mean(ax, row, places.index(row[x]) - 0.4 + width * (group + 0.5), width, _look(metric, colour, group))
    ax.set_xticks(range(len(places)), [literal(fill(str(place), 14)) for place in places])
    ax.set(xlabel=AXES[x], ylabel=AXES[metric], xlim=(-0.6, len(places) - 0.4))
    ax.margins(y=0.25 if "low" in rows else 0.12)
    ax.ticklabel_format(axis="y", useOffset=False)

    key: dict[str, Artist] = {}
    for group, name in enumerate(groups):
        look = _look(metric, palette[str(name)] if hue else GREY, group)
        key[f"{literal(name)}, simulated" if hue else "Simulated"] = (
            Line2D([], [], **look) if metric == "final" else Patch(**look)
        )
    key["Exact"] = Line2D([], [], **EXACT)
    if "low" in rows:
        key["Range of stand-ins"] = Line2D([], [], color=INK, marker="|", markeredgewidth=3, markersize=9, linestyle="")
    if legend:
        columns = 4 if len("".join(key)) < 60 else 2
        ax.legend(key.values(), key, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, columnspacing=1)
    return ax


def _look(metric: str, colour: str, group: int) -> dict[str, Any]:
    """Groups differ in shape or hatching as well as in colour."""
    if metric == "final":
        return {"color": colour, "marker": "os^v"[group % 4], "markersize": 5, "linestyle": "none"}
    return {"facecolor": colour, "alpha": 0.8, "hatch": HATCHES[group % 6], "edgecolor": "white", "linewidth": 0}


def _plot_mean(ax: Axes, row: dict[Any, Any], at: float, width: float, look: dict[str, Any]) -> None:
    mean, spread, exact = row["simulated_mean"], row["simulated_std"], row["exact_mean"]
    low, high, places = row.get("low", np.nan), row.get("high", np.nan), 3 if row["metric"] == "final" else 2
    if row["metric"] == "final":
        spread = 1.96 * spread / max(row["games"], 1) ** 0.5
        ax.errorbar(at - 0.12 * width, mean, spread, capsize=2, **look)
    else:
        ax.bar(at, mean, 0.92 * width, **look)
        ax.errorbar(at - 0.12 * width, mean, [[min(mean, spread)], [spread]], color=INK, linewidth=0.9, capsize=2)
    if np.isnan(exact):
        text = "too long" if row["finishes"] else "never ends"
        ax.text(at, 0.03, text, transform=ax.get_xaxis_transform(), rotation=90, ha="center", fontsize=8)
        return
    ax.plot(at + 0.12 * width, exact, **EXACT)
    text = amount(exact, places).removesuffix(".000") + "*" * row["conditional"]
    if high - low > 1e-9:
        ax.errorbar(at + 0.36 * width, low, [[0], [high - low]], color=INK, linewidth=3, capsize=3)
        text += f"\n({amount(low, places)} to\n{amount(high, places)})"
    top = np.nanmax([exact, mean + spread, high])
    ax.annotate(text, (at, top), (0, 4), textcoords="offset points", ha="center", fontsize=8)


def caveats(results: pd.DataFrame) -> str:
    """What a caption must add about these rows of `measure`."""
    games = results.drop_duplicates(["board", "chance", "rules", "players"])
    varying = [column for column in ("board", "chance", "rules", "players") if games[column].nunique() > 1] or ["rules"]
    partial = games[games["conditional"] & (games["finishes"] > 0)]
    shares = [
        f"{percent(row['finishes'], 2)} for {', '.join(str(row[c]) for c in varying)}"
        for row in partial.to_dict("records")
    ]
    return (
        f" * Given that the game ends, which has the chance {'; '.join(shares)}." * bool(shares)
        + " A game that never ends has no means." * bool((games["finishes"] == 0).any())
        + " A game has no simulated values if it would take too many throws, or if none of its trials ended."
        * bool(((games["finishes"] > 0) & (games["games"] == 0)).any())
    )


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


def plot_jumps(jumps: pd.DataFrame, column: str, *, ax: Axes | None = None) -> Axes:
    """One column of `by_jump`, for the 40 most used jumps at most, from the bottom of the board up."""
    ax = ax or panels()[1]
    shown = jumps.nlargest(40, "taken").sort_index()
    names = [f"{kind} {start} to {end}" for start, kind, end in shown[["kind", "end"]].itertuples()]
    bars = ax.barh(names, shown[column], color=shown["kind"].map(FIXED), alpha=0.8)
    ax.bar_label(bars, [amount(value) for value in shown[column]], fontsize=7, padding=2)
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.set_xlabel({"taken": "Times taken in a game", "change_if_removed": "Change in mean turns if removed"}[column])
    ax.margins(x=0.18, y=0.01)
    return ax
