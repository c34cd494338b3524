"""The search when players meet, whose game is too slow to solve at every step.

What meeting does differs from board to board, so no fixed factor serves. The search plays a simpler game. Every so
often its board is checked in the real game, its aims are moved by the difference, and it goes on.
"""

from snl.designer.aims import SeatGap, aim, first_weight, pressed
from snl.designer.brief import HOPELESS, Target, total_loss
from snl.designer.search import HOT, TIDYING_STEPS, Search, Try
from snl.designer.verdict import DOUBT, Verdict, enough_games, fresh_verdict
from snl.engine.game import Game, with_jumps

MOST_CHECKS = 60
GAMES, MOST_GAMES = 20_000, 200_000  # in one simulated check. Only a board that may be the last gets more than GAMES
PATIENCE = 25  # steps that miss the aims, before the next check. Later on, a quarter of those so far
STEPS_FOR_LOOKS = TIDYING_STEPS + 400  # once the brief is met
UNTIDY = 0.1  # the share of tidiness's weight that is left, while the aims are missed
CHILL, CHILLY_STEPS, HOT_STEPS = 0.02, 150, 50  # in turn. The hot ones get the search out of a rut


def search_with_rivals(search: Search, game: Game) -> Try:
    """The best board that was checked, with its values in the real game and the worst loss that their errors allow."""
    targets, insists, games = search.targets, search.insists, GAMES
    gap = SeatGap(game.players)
    search.targets = [target._replace(weight=first_weight(target)) for target in targets]
    current, tidied = search.first_try(), False
    checked: list[Try] = []
    for check in range(MOST_CHECKS):
        verdict = fresh_verdict(with_jumps(game, {**game.board.jumps, **current.jumps}), targets, search.rng, games)
        real = list(map(gap.pool, targets, current.values, verdict.values, verdict.errors))
        playable = current.loss < HOPELESS and (verdict.sure_to_end or search.may_stick)
        loss = _worst_loss(targets, verdict, games) if playable else HOPELESS
        checked.append(Try(current.jumps, verdict.values, loss))
        if loss == 0 and not tidied:  # only looks are at stake now
            search.steps_left = min(search.steps_left, STEPS_FOR_LOOKS)
        if (loss == 0 and tidied) or not search.steps_left:
            break
        enough = min(enough_games(targets, verdict, games, 3 * DOUBT), MOST_GAMES)
        if tidied and playable and games == GAMES < enough and total_loss(targets, real) == 0:
            games = enough
            continue

        errors = [error * (games / GAMES) ** 0.5 for error in verdict.errors]  # as the next check's will be
        aims = map(aim, targets, current.values, real, errors)
        search.targets = [new._replace(weight=old.weight) for new, old in zip(aims, search.targets, strict=True)]
        games = GAMES
        met_the_last_aims = check > 0 and current.loss == 0
        current = search.judge(current.jumps)
        # Tidying moves every jump, so it waits until the aims are about right, and is done once.
        tidies = not tidied and (met_the_last_aims or current.loss == 0)
        if tidied and current.loss == 0:
            current = search.shake(current)  # or it would check the same board again
        current = _press_on(search, current)
        if tidies and current.loss == 0:
            current, tidied = search.run(current), True
        # What tidying has mixed stays mixed, unless that keeps the aims out of reach.
        search.insists = insists or (tidied and current.loss == 0)
    return min(reversed(checked), key=lambda tried: round(tried.loss, 9))


def _press_on(search: Search, current: Try) -> Try:
    """Step until the aims are met or a check is due."""
    for _ in range(min(max(PATIENCE, search.steps_unmet // 4), search.steps_left)):
        if current.loss == 0:
            break
        if current.loss < HOPELESS:
            search.targets = pressed(search.targets, current.values)
            current = current._replace(loss=float(total_loss(search.targets, current.values)))
        heat = CHILL if search.steps_unmet % (CHILLY_STEPS + HOT_STEPS) < CHILLY_STEPS else HOT
        current = search.step(current, heat, UNTIDY * search.tidiness)
        search.steps_unmet += 1
        search.count_step()
    return current


def _worst_loss(targets: list[Target], verdict: Verdict, games: int) -> float:
    worst = []
    for target, value, error in zip(targets, verdict.values, verdict.errors, strict=True):
        doubt = DOUBT * error
        if games == MOST_GAMES and not target.is_whole:  # for a range too narrow to be sure of, its middle must do
            doubt = min(doubt, (target.high - target.low) / 4)
        low, high = value - doubt, value + doubt
        worst.append(low if target.miss(low) > target.miss(high) else high)
    return float(total_loss(targets, worst))
