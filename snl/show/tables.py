"""The draft's tables, laid out with its numbers, ours and the exact ones."""

from collections.abc import Hashable, Mapping
from math import isnan
from typing import Any

import pandas as pd

from snl.show.words import amount, compared, count, percent
from snl.study.experiment import Experiment
from snl.study.facts import Facts

Z = "Each z is the distance from the exact value in standard errors; chance alone keeps about 19 in 20 within ±2."


def sample_size(samples: int, games: int) -> str:
    return f"{count(samples, 'sample')} of {count(games, 'game')}"


def given(experiment: Experiment) -> str:
    """What a caption must add if the game may not end, or was not simulated."""
    exact = experiment.exact
    if not exact.finishes:
        return "This game never ends, so it has no statistics."
    partial = f"Only {percent(exact.finishes, 2)} of games end, and all values are given that they do. "
    absent = "No simulated game ended." if exact.conditional else "The game would take too many throws to simulate."
    return partial * exact.conditional + absent * experiment.played.empty


def agreement(z: "pd.Series[float]", whose: str) -> str:
    scores = z.dropna().abs()
    if scores.empty:
        return ""
    return (
        f"Of {whose} {count(len(scores), 'value')}, "
        f"{(scores <= 2).sum()} lie within 2 standard errors of the exact one, "
        f"and the furthest is {amount(scores.max(), 1)} away."
    )


def against_the_first(results: pd.DataFrame, metric: str, by: str) -> list[str]:
    """A sentence for each row of `measure` after the first, comparing their exact means."""

    def name(row: Mapping[Hashable, Any]) -> str:
        return count(row[by], "player") if by == "players" else str(row[by])

    base, *others = results[results["metric"] == metric].to_dict("records")
    said = []
    for row in others:
        mean, usual = row["exact_mean"], base["exact_mean"]
        partial = ", counting only games that end" * (row["conditional"] or base["conditional"])
        if isnan(mean):
            said.append(f"With {name(row)}, the game {'is too long to solve' if row['finishes'] else 'never ends'}.")
        elif metric == "final":
            said.append(
                f"With {name(row)}, the mean final position is {amount(mean, 3)}, "
                f"against {amount(usual, 3)} with {name(base)}{partial}."
            )
        else:
            said.append(
                f"With {name(row)}, the mean is {amount(mean)} {metric}: "
                f"{compared(mean, usual)} the {amount(usual)} with {name(base)}{partial}."
            )
    return said


def facts_table(games: Mapping[str, Facts]) -> pd.DataFrame:
    """A column for each named game, and a row for each fact, in words."""
    rows = {
        "turns_mean": "Turns: mean",
        "turns_std": "Turns: standard deviation",
        "turns_median": "Turns: median",
        "turns_p90": "Turns: 9 games in 10",
        "shortest": "Turns: shortest game",
        "minutes_mean": "Minutes: mean",
        "minutes_p90": "Minutes: 9 games in 10",
        "snakes_mean": "Snakes met by each player",
        "ladders_mean": "Ladders met by each player",
        "finishes": "Chance that the game ends",
    }
    columns = {name: [getattr(found, fact) for fact in rows] for name, found in games.items()}
    return pd.DataFrame(columns, pd.Index(rows.values(), name="measure"), dtype=float)
