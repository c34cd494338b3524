"""The search when players meet, whose game is too slow to solve at every step.

What meeting does differs from board to board, so no fixed factor serves. The search plays a simpler game. Each board
that it finds is checked in the real game, the search's aims are moved by the difference, and it goes on.
"""

from math import isfinite

from snl.designer.brief import HOPELESS, Target, total_loss
from snl.designer.search import TIDYING_STEPS, Search, Try
from snl.designer.verdict import DOUBT, Verdict, enough_games, fresh_verdict
from snl.engine.game import Game, with_jumps

MOST_CHECKS = 60
PATIENCE = 200  # steps that miss the aims, before the aims are checked again
GAMES, MOST_GAMES = 20_000, 200_000  # in one simulated check


def search_with_rivals(search: Search, game: Game) -> Try:
    """The best board that was checked, with its values in the real game and the worst loss that their errors allow."""
    targets, insists, games = search.targets, search.insists, GAMES
    current, tidied = search.first_try(), False
    checked: list[Try] = []
    for check in range(MOST_CHECKS):
        verdict = fresh_verdict(with_jumps(game, {**game.board.jumps, **current.jumps}), targets, search.rng, games)
        playable = current.loss < HOPELESS and (verdict.sure_to_end or search.may_stick)
        loss = _worst_loss(targets, verdict, games) if playable else HOPELESS
        checked.append(Try(current.jumps, verdict.values, loss))
        if loss == 0 and not tidied:  # only looks are at stake now
            search.steps_left = min(search.steps_left, TIDYING_STEPS + 2 * PATIENCE)
        if (loss == 0 and tidied) or not search.steps_left:
            break
        games = min(enough_games(targets, verdict, games, 3 * DOUBT), MOST_GAMES)
        search.targets = list(map(_aim, targets, current.values, verdict.values, verdict.errors))
        current = search.judge(current.jumps)
        # Tidying moves every jump, so it waits until the aims are about right, and is done once.
        tidies = not tidied and (check > 0 or current.loss == 0)
        if current.loss == 0 and loss > 0:
            current = search.shake(current)  # or it would find the same board again
        current = search.run(current, patience=PATIENCE, tidies=tidies)
        tidied = tidied or (tidies and current.loss == 0)
        # What tidying has mixed stays mixed, unless that keeps the aims out of reach.
        search.insists = insists or (tidied and current.loss == 0)
    return min(reversed(checked), key=lambda tried: round(tried.loss, 9))


def _worst_loss(targets: list[Target], verdict: Verdict, games: int) -> float:
    worst = []
    for target, value, error in zip(targets, verdict.values, verdict.errors, strict=True):
        doubt = DOUBT * error
        if games == MOST_GAMES and not target.is_whole:  # for a range too narrow to be sure of, its middle must do
            doubt = min(doubt, (target.high - target.low) / 4)
        low, high = value - doubt, value + doubt
        worst.append(low if target.miss(low) > target.miss(high) else high)
    return float(total_loss(targets, worst))


def _aim(target: Target, apart: float, real: float, error: float) -> Target:
    """The range for players who never meet that should bring the real game inside the target, errors and all."""
    if not (isfinite(apart) and isfinite(real)):
        return target
    width, margin = target.high - target.low, DOUBT * error
    if target.is_whole:  # a ratio could carry the range in between two whole numbers
        margin = min(margin, 1) if width > 3 else 0
        return Target(target.name, target.low + margin + apart - real, target.high - margin + apart - real)
    margin = min(margin, width / 3)
    ratio = real / apart if min(real, apart) > 1e-9 else 1
    return Target(target.name, (target.low + margin) / ratio, (target.high - margin) / ratio)
