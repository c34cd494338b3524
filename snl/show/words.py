"""Games and results in plain words. Everything here returns plain text, never markup."""

from collections.abc import Iterable, Sequence
from math import isfinite, isnan
from typing import Any

import pandas as pd

from snl.engine.game import Game
from snl.model.board import Board
from snl.model.chance import Chance
from snl.model.rules import DEFAULTS
from snl.show.labels import label
from snl.study.facts import Facts
from snl.study.standin import is_stand_in


def count(number: float, thing: str) -> str:
    return f"{number:,.0f} {thing}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *first, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def amount(value: float, places: int = 2) -> str:
    if not isfinite(value):
        return "–" if isnan(value) else "∞" if value > 0 else "−∞"
    # Rounding twice keeps the last digits of a linear solve from deciding a tie such as 3.9375.
    steady = float(f"{value:.11g}")
    return f"{steady:.3e}" if abs(steady) >= 1e12 else f"{round(steady, places) + 0.0:,.{places}f}"


def percent(share: float, places: int = 1) -> str:
    """Never 0% or 100% for a chance that is neither."""
    step = 10.0**-places
    if 1e-300 < share < step / 200:
        return f"under {step:g}%"
    return f"over {100 - step:g}%" if 1e-12 < 1 - share < step / 200 else f"{amount(100 * share, places)}%"


def compared(value: float, other: float, more: str = "more than", less: str = "less than") -> str:
    """Such as "12% more than", to stand between the names of the two."""
    if not (isfinite(value) and isfinite(other)):
        return "not comparable with"
    if abs(value - other) <= 1e-9 * abs(other):
        return "the same as"
    if not other:
        return more
    return (
        f"{amount(value / other, 1)} times"
        if value > 3 * other
        else f"{percent(abs(value / other - 1))} {more if value > other else less}"
    )


def title(game: Game) -> str:
    """The board, the chance mechanism, the rules and the players that a result came from."""
    placed = f" on {listed(game.positions)}" if game.positions else ""
    return titles([game]) + placed


def titles(games: Sequence[Game]) -> str:
    """As `title`, for all that several games cover."""
    boards = dict.fromkeys(game.board for game in games)
    names = [board.name or "your own" for board in boards]
    players = list(dict.fromkeys(game.players for game in games))
    return (
        f"{'boards' if len(names) > 1 else 'board'} {listed(names)}; "
        f"{listed(dict.fromkeys(game.chance.name for game in games))}; "
        f"rules {listed(dict.fromkeys(game.rules.name for game in games))}; "
        f"{listed(players)} {'player' if players == [1] else 'players'}"
    )


def describe(games: Sequence[Game], results: pd.DataFrame | None = None) -> str:
    """The end of a caption: what these games share, and what a reader must know of their `results`."""
    game = games[0]
    board = label("board", game.board.name)
    shared = {
        "players": "for one player" if game.players == 1 else f"for {game.players} players",
        "positions": f"who start from {listed(game.positions)}" if game.positions else "",
        "board": f"on the {board.lower()}"
        if board in ("Standard board", "Stand-in board")
        else f"on the board “{board}”"
        if board
        else "on your board",
        "chance": f"with {label('chance', game.chance.name).lower()}",
        "rules": "under the standard rules"
        if game.rules.name == "standard"
        else f"under “{label('rules', game.rules.name)}”",
    }
    said = [text for key, text in shared.items() if text and len({getattr(each, key) for each in games}) == 1]
    sentences = [f"{'The' if len(games) == 1 else 'Each'} game is {', '.join(said)}."] if said else []
    if any(is_stand_in(each.board) for each in games):
        sentences.append("The stand-in is a layout fitted to the draft's tables, not the draft's own board.")
    if results is not None and (results["finishes"] == 0).any():
        sentences.append("A game that never ends has no statistics.")
    if results is not None and (ending := results.query("conditional and finishes > 0")["finishes"]).any():
        shares = listed(dict.fromkeys(percent(share, 2) for share in ending))
        sentences.append(f"Where a game can get stuck (*), values are for the {shares} of games that end.")
    return " ".join(sentences)


setting = describe  # for copies of release 0.1's third notebook


def chance_in_words(chance: Chance) -> str:
    if chance.dice > 1:
        sides = f" of {chance.sides} sides" * (chance.sides != 6)
        return f"throw {chance.dice} dice{sides} and add them"
    if chance.dice:
        return "throw one die" if chance.sides == 6 else f"throw a die, or spin a spinner, numbered 1 to {chance.sides}"
    if chance.name.startswith("cowries"):
        bias = "" if chance.name == "cowries" else f", biased as {chance.name},"
        return f"throw six cowrie shells{bias} and score the number facing up (but one up scores 10, and none up 6)"
    return f"throw for a score of {listed((f'{score} ({percent(float(p))})' for score, p in chance.items()), 'or')}"


def rules_in_sentences(game: Game) -> list[str]:
    board, rules = game.board, game.rules
    if game.positions:
        said = [f"In seat order, the players begin on {listed(game.positions)}."]
    else:
        said = [f"Everyone starts {f'on tile {rules.start}' if rules.start else 'just before tile 1'}."]
    said.append(f"On your turn, {chance_in_words(game.chance)}, then move that many tiles.")
    if rules.enter and not game.positions:
        then = {
            "unlock": "That throw is not moved.",
            "throw_again": "That throw is not moved, but you throw again.",
            "move": "Move that throw as usual.",
        }
        said.append(f"You must first throw {listed(rules.enter, 'or')} to begin. {then[rules.entry]}")
    said.append("Land on the foot of a ladder and climb it. Land on the head of a snake and slide to its tail.")
    if board.chain:
        said.append("If that brings you to another foot or head, take it too.")
    if rules.again:
        earning = "a double" if isinstance(rules.again, str) else listed(rules.again, "or")
        said.append(f"If you throw {earning}, throw again.")
        if rules.limit:
            penalty = {
                "restart": f"you go back to {f'tile {rules.restart}' if rules.restart else 'just before tile 1'}",
                "cancel": "you go back to where your turn began",
                "forfeit": "you stay where you are",
            }
            said.append(
                f"But with {rules.limit} such throws in one turn, "
                f"the last is not moved: {penalty[rules.penalty]}, and your turn ends."
            )
    ending = {
        "reach": f"The first to reach or pass tile {board.goal} wins.",
        "exact": f"The first to land exactly on tile {board.goal} wins. "
        f"If a throw would take you past tile {board.tiles}, stay put.",
        "bounce": f"The first to land exactly on tile {board.goal} wins. "
        f"If a throw would take you past tile {board.tiles}, count the rest backwards.",
    }
    return [*said, ending[rules.finish]]


def idle_settings(game: Game) -> list[str]:
    """A sentence for each setting that is legal but changes nothing."""
    rules, chance = game.rules, game.chance
    said = [
        f"{chance.name} cannot score {score}, so that score in {field} has no effect."
        for field, scores in (("again", rules.again), ("enter", rules.enter))
        for score in (() if isinstance(scores, str) else scores)
        if score not in chance
    ]
    doubles = rules.again == "doubles"
    earns = chance.dice > 1 if doubles else any(score in chance for score in rules.again)
    reasons = {
        "again": "there are not two dice to show doubles" * (doubles and not earns),
        "limit": "no throw earns another" * (not earns),
        "penalty": "no limit can be reached" * (not (rules.limit and earns)),
        "restart": "no penalty restarts a player" * (not (rules.limit and earns and rules.penalty == "restart")),
        "entry": "no score is needed to enter" * (not rules.enter or bool(game.positions)),
        **dict.fromkeys(["start", "enter"], "the positions place every player" * bool(game.positions)),
    }
    changed = [field for field, reason in reasons.items() if reason and getattr(rules, field) != DEFAULTS[field]]
    return said + [f"The setting {field} has no effect, because {reasons[field]}." for field in changed]


def duration(minutes: float) -> str:
    """In the unit that a person would use."""
    for unit, length, up_to in (("second", 1 / 60, 1.5), ("minute", 1, 180), ("hour", 60, 4320), ("day", 1440, 1e6)):
        if minutes < up_to:
            return count(round(float(f"{minutes / length:.9g}")), unit)
    return f"{amount(minutes / 525_960, 0)} years"


def answer(game: Game, found: Facts, seconds_per_throw: float) -> str:
    """How long the game takes and whether it is fair, in a few sentences."""
    if isnan(found.shortest):
        return "This game never ends: no run of throws reaches the goal."
    said = [f"This game can get stuck: {percent(found.finishes)} of games end. What follows is for those that do."]
    said = said if found.conditional else []
    each = " each" * (game.players > 1)
    if isnan(found.turns_mean):
        said.append("This game can be won, but it takes too long for its mean length to be computed exactly.")
    else:
        said.append(
            f"With {count(game.players, 'player')}, a game takes {amount(found.turns_mean, 1)} turns{each} on average: "
            f"about {duration(found.minutes_mean)}, at {seconds_per_throw:g} seconds a throw."
        )
        said.append(
            "It is too long to say exactly when 9 games in 10 are over."
            if isnan(found.turns_p90)
            else f"Nine games in ten are over within {count(found.turns_p90, 'turn')}, "
            f"or about {duration(found.minutes_p90)}."
        )
    said.append(f"The shortest possible game is {count(found.shortest, 'turn')}.")
    if game.players > 1 and not isnan(found.first_seat_win):
        said.append(
            f"The first player wins {percent(found.first_seat_win)} of games; "
            f"an even share is {percent(1 / game.players)}."
        )
    return " ".join(said)


def stuck_in_words(traps: pd.DataFrame) -> list[str]:
    """A sentence for each row of `snl.study.effects.traps`, the likeliest first."""

    def where(tiles: list[int]) -> str:
        if len(tiles) > 8:
            return f"among {len(tiles):,} tiles from {tiles[0]} to {tiles[-1]}"
        return f"on tile{'s' * (len(tiles) > 1)} {listed(tiles)}"

    likeliest = traps.sort_values("chance", ascending=False, kind="stable").head(10).itertuples(index=False)
    said = [
        f"A player playing alone is trapped {where(tiles)} in {percent(chance)} of games, because {why}."
        for tiles, chance, why in likeliest
    ]
    return said + [f"There are {len(traps) - 10:,} more traps."] * (len(traps) > 10)


def jumps_in_words(jumps: pd.DataFrame) -> list[str]:
    """What stands out in `snl.study.effects.by_jump`."""

    def name(start: Any) -> str:
        return f"the {jumps['kind'][start]} from {start} to {jumps['end'][start]}"

    taken, change = jumps["taken"].round(9), jumps["change_if_removed"].dropna().round(9)
    said = [f"The jump taken most is {name(taken.idxmax())}: {amount(taken.max())} times a game."] * bool(
        taken.max() > 0
    )
    if change.max() > 0:
        said.append(
            f"Most is saved by {name(change.idxmax())}: without it, a game takes {amount(change.max())} turns more."
        )
    if change.min() < 0:
        said.append(
            f"Most is lost to {name(change.idxmin())}: without it, a game takes {amount(-change.min())} turns fewer."
        )
    for start, turns in (
        change[(change != 0) & ((change > 0) == (jumps["kind"][change.index] == "snake"))].head(10).items()
    ):
        said.append(
            f"Against its nature, {name(start)} {'shortens' if turns > 0 else 'lengthens'} the game, "
            f"by {amount(abs(turns), 3)} turns."
        )
    return said


def contents(board: Board) -> str:
    return (
        f"{count(board.tiles, 'tile')}, {count(len(board.snakes), 'snake')} and {count(len(board.ladders), 'ladder')}"
    )
