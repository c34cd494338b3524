"""The search when players meet, whose game is too slow to solve at every step.

What meeting does differs from board to board, so no fixed factor serves. The search plays a simpler game. Every so
often its board is checked in the real game, its aims are moved by the difference, and it goes on.
"""

from snl.designer.aims import SeatGap, aim, first_weight, pressed
from snl.designer.brief import HOPELESS, Target, total_loss
from snl.designer.scout import Scout
from snl.designer.search import HOT, TIDYING_STEPS, Search, Try
from snl.designer.verdict import DOUBT, Verdict, enough_games, fresh_verdict
from snl.engine.game import Game, with_jumps

MOST_CHECKS = 60
GAMES, MOST_GAMES = 20_000, 200_000  # in one simulated check. Only a board that may be the last gets more than GAMES
PATIENCE = 25  # steps that miss the aims, before the next check. Later on, a quarter of those so far
STEPS_FOR_LOOKS = TIDYING_STEPS + 400  # once the brief is met
REHEARSALS = 25  # in tidying, or one for each jump if that is more
UNTIDY = 0.1  # the share of tidiness's weight that is left, while the aims are missed
CHILL, CHILLY_STEPS, HOT_STEPS = 0.02, 150, 50  # in turn. The hot ones get the search out of a rut


def search_with_rivals(search: Search, game: Game) -> Try:
    """The best board that was checked, with its values in the real game and the worst loss that their errors allow."""
    stages = _Stages(search, game)
    if near := stages.approach(search.first_try()):
        stages.settle(stages.tidy(near))
    return min(reversed(stages.checked), key=lambda tried: round(tried.loss, 9))


class _Stages:
    """`targets` are the brief's, and the search's own are its aims."""

    def __init__(self, search: Search, game: Game) -> None:
        self.search, self.game, self.targets = search, game, search.targets
        self.gap, self.scout = SeatGap(game.players), Scout(search, game)
        self.checked: list[Try] = []
        search.targets = [target._replace(weight=first_weight(target)) for target in self.targets]

    def approach(self, current: Try) -> Try | None:
        """A board that is worth tidying, if one is found. Tidying moves every jump, so the aims must be about right."""
        search = self.search
        while True:
            met_the_last_aims = bool(self.checked) and current.loss == 0
            verdict, real = self._check(current, GAMES)
            if self.checked[-1].loss == 0:  # only looks are at stake now
                search.steps_left = min(search.steps_left, STEPS_FOR_LOOKS)
            if self._is_spent():
                return None
            current = self._aim_again(current, real, verdict.errors)
            about_right = met_the_last_aims or current.loss == 0
            current = self._press_on(current)
            if about_right and current.loss == 0:
                return current

    def tidy(self, current: Try) -> Try:
        """By rehearsal where it can be, which judges far fewer boards. Only the usual search mends the mixing."""
        search = self.search
        can_scout = self.scout.rehearsal and search.guided and search.targets
        if not can_scout or not search.tidiness or search.faults(current):
            return search.run(current)
        for _ in range(max(REHEARSALS, len(current.jumps))):
            lifts = min(self.scout.most_lifts, len(current.jumps), search.steps_left)
            for _ in range(lifts):
                search.count_step()
            current = self.scout.tidy(current, lifts)
        return current

    def settle(self, current: Try) -> None:
        """Mend what tidying has upset, until a board passes its check."""
        search, insists, sample = self.search, self.search.insists, GAMES
        while True:
            # What tidying has mixed stays mixed, unless that keeps the aims out of reach.
            search.insists = insists or current.loss == 0
            games = sample if current.loss == 0 else GAMES
            verdict, real = self._check(current, games)
            if self.checked[-1].loss == 0 or self._is_spent():
                return
            promising = self.checked[-1].loss < HOPELESS and total_loss(self.targets, real) == 0
            enough = min(enough_games(self.targets, verdict, games, 3 * DOUBT), MOST_GAMES)
            if promising and sample == GAMES < enough:
                sample = enough
                continue
            # The aims stay as narrow after a large check, since each move shifts what meeting adds.
            current = self._aim_again(current, real, [error * (games / GAMES) ** 0.5 for error in verdict.errors])
            if current.loss == 0:
                current = search.shake(current)  # or it would check the same board again
            current = self._press_on(current)

    def _check(self, current: Try, games: int) -> tuple[Verdict, list[float]]:
        """This board's own verdict, and the best guess at its real values from all the checks so far."""
        game, search = self.game, self.search
        played = with_jumps(game, {**game.board.jumps, **current.jumps})
        verdict = fresh_verdict(played, self.targets, search.rng, games)
        playable = current.loss < HOPELESS and (verdict.sure_to_end or search.may_stick)
        loss = _worst_loss(self.targets, verdict, games) if playable else HOPELESS
        self.checked.append(Try(current.jumps, verdict.values, loss))
        return verdict, list(map(self.gap.pool, self.targets, current.values, verdict.values, verdict.errors))

    def _is_spent(self) -> bool:
        return not self.search.steps_left or len(self.checked) == MOST_CHECKS

    def _aim_again(self, current: Try, real: list[float], errors: list[float]) -> Try:
        search = self.search
        aims = map(aim, self.targets, current.values, real, errors)
        search.targets = [new._replace(weight=old.weight) for new, old in zip(aims, search.targets, strict=True)]
        return self._rescored(current)

    def _press_on(self, current: Try) -> Try:
        """Step until the aims are met or a check is due."""
        search, tidiness = self.search, UNTIDY * self.search.tidiness
        due = search.steps_unmet + max(PATIENCE, search.steps_unmet // 4)
        while current.loss > 0 and search.steps_left and search.steps_unmet < due:
            heat = CHILL if search.steps_unmet % (CHILLY_STEPS + HOT_STEPS) < CHILLY_STEPS else HOT
            scouts = search.guided and current.loss < HOPELESS
            steps = min(self.scout.most_lifts if scouts else 1, len(current.jumps), search.steps_left)
            for _ in range(steps):
                if current.loss < HOPELESS:
                    search.targets = pressed(search.targets, current.values)
                    current = self._rescored(current)
                search.steps_unmet += 1
                search.count_step()
            if scouts:
                current = self.scout.step(current, steps, heat, tidiness)
            else:
                current = search.step(current, heat, tidiness)
        return current

    def _rescored(self, current: Try) -> Try:
        """Against the aims as they now are."""
        if current.loss == HOPELESS:
            return current
        return current._replace(loss=float(total_loss(self.search.targets, current.values)))


def _worst_loss(targets: list[Target], verdict: Verdict, games: int) -> float:
    worst = []
    for target, value, error in zip(targets, verdict.values, verdict.errors, strict=True):
        doubt = DOUBT * error
        if games == MOST_GAMES and not target.is_whole:  # for a range too narrow to be sure of, its middle must do
            doubt = min(doubt, (target.high - target.low) / 4)
        low, high = value - doubt, value + doubt
        worst.append(low if target.miss(low) > target.miss(high) else high)
    return float(total_loss(targets, worst))
