"""One throw. Every rule is applied here and nowhere else."""

from fractions import Fraction
from typing import NamedTuple

from snl.engine.game import Game
from snl.model.chance import Outcome


class State(NamedTuple):
    """All that one player's future depends on. A field that the rules never read keeps its default."""

    tile: int
    entered: bool = True
    won: bool = False
    mid_turn: bool = False
    streak: int = 0  # throws of this turn that earned another
    origin: "State | None" = None  # where this turn began


def starting_states(game: Game) -> list[State]:
    if game.positions:
        return [State(tile) for tile in game.positions]
    return [State(game.rules.start, entered=not game.rules.enter)] * game.players


def throw(game: Game, state: State, outcome: Outcome) -> tuple[State, tuple[int, ...]]:
    """The player's next state, and their path: the tile landed on, then each jump's end. Empty if not moved."""
    rules = game.rules
    if not state.entered and outcome.score not in rules.enter:
        return state, ()

    again = earns_another(game, outcome)
    streak = state.streak + again if rules.limit else 0
    origin = (state.origin or state) if rules.limit and rules.penalty == "cancel" else None
    if streak == rules.limit:
        return origin or State(rules.restart if rules.penalty == "restart" else state.tile), ()

    if state.entered or rules.entry == "move":
        path = _move(game, state.tile, outcome.score)
    else:
        path, again = (), again or rules.entry == "throw_again"

    for step, tile in enumerate(path):
        if game.wins_on(tile):
            return State(tile, won=True), path[: step + 1]
    tile = path[-1] if path else state.tile
    return (State(tile, mid_turn=True, streak=streak, origin=origin) if again else State(tile)), path


def earns_another(game: Game, outcome: Outcome) -> bool:
    again = game.rules.again
    return outcome.double if isinstance(again, str) else outcome.score in again


def _move(game: Game, tile: int, score: int) -> tuple[int, ...]:
    landing, last = tile + score, game.board.tiles
    if score == 0 or (landing > last and game.rules.finish == "exact"):
        return ()
    if landing > last and game.rules.finish == "bounce":
        landing = 2 * last - landing
    return game.board.path(landing)


def outcomes(game: Game) -> dict[Outcome, Fraction]:
    """The outcomes that these rules tell apart, with their probabilities."""
    if game.rules.again == "doubles":
        return dict(game.chance.outcomes)
    return {Outcome(score): probability for score, probability in game.chance.items()}


def estimated_states(game: Game) -> int:
    """About how many states a player has, without finding them. Jumps are left out."""
    rules, tiles = game.rules, game.board.tiles
    earning = sum(earns_another(game, outcome) for outcome in outcomes(game))
    if not earning:
        return tiles
    if not rules.limit:
        return 2 * tiles  # between turns, or in the middle of one
    # A turn that may be cancelled remembers where it began, and each throw widens the choice.
    widening = earning - 1 if rules.penalty == "cancel" else 0
    return tiles * sum(min(1 + streak * widening, tiles) for streak in range(rules.limit))
