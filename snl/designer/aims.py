"""What a search in a simpler game should aim at, so that the real game meets the targets."""

from math import isfinite

from snl.designer.brief import Target
from snl.designer.verdict import DOUBT

PRESS = 1.3  # what a missed aim's weight is multiplied by, at each step
HEAVIEST = 50  # the lightest aim weighs 1 or more
DRIFT = 0.05  # how far the first seat's gap may move between checks, as a share of its lead
LEAST_DRIFT = 0.0004  # as a chance, for a seat with hardly any lead
SURPRISE = 4  # standard errors, past which a check overrules those before it


def aim(target: Target, rough: float, real: float, error: float) -> Target:
    """The range for the `rough` value that should bring the `real` one inside the target, errors and all."""
    if not (isfinite(rough) and isfinite(real)):
        return target
    width, margin = target.high - target.low, DOUBT * error
    if target.is_whole:  # a ratio could carry the range in between two whole numbers
        margin = min(margin, 1) if width > 3 else 0
        return Target(target.name, target.low + margin + rough - real, target.high - margin + rough - real)
    margin = min(margin, width / 3)
    ratio = real / rough if min(real, rough) > 1e-9 else 1
    return Target(target.name, (target.low + margin) / ratio, (target.high - margin) / ratio)


def first_weight(target: Target) -> float:
    """Few moves shift the first seat's chance, and those upset everything else, so it is settled first."""
    return HEAVIEST if target.name == "first_seat_win" else 1


def pressed(aims: list[Target], values: list[float]) -> list[Target]:
    """The aims, with more weight on those that are missed, so that the others give way to a stubborn one."""
    weights = [aim.weight * (PRESS if aim.miss(value) else 1) for aim, value in zip(aims, values, strict=True)]
    scale = HEAVIEST / max(weights)
    return [aim._replace(weight=max(scale * weight, 1)) for aim, weight in zip(aims, weights, strict=True)]


class SeatGap:
    """The first seat's real chance less its rough one.

    A check's error is often larger than this gap, and would toss the aims about. So a Kalman filter pools the checks.
    """

    def __init__(self, players: int) -> None:
        self.fair, self.gap, self.variance = 1 / players, 0.0, LEAST_DRIFT**2

    def pool(self, target: Target, rough: float, seen: float, error: float) -> float:
        """The best guess at the real value, once a check has `seen` it. For any other target, that is what was seen."""
        if target.name != "first_seat_win" or not isfinite(rough + seen):
            return seen
        surprise = seen - rough - self.gap
        self.variance += max(DRIFT * abs(rough - self.fair), LEAST_DRIFT) ** 2
        if surprise**2 > SURPRISE**2 * (self.variance + error**2):
            self.variance = surprise**2
        trust = self.variance / (self.variance + error**2)
        self.gap += trust * surprise
        self.variance *= 1 - trust
        return rough + self.gap
