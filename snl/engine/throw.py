"""One throw. Every rule is applied here and nowhere else."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from snl.checks import whole
from snl.engine.game import Game, as_game
from snl.model.chance import Outcome


class State(NamedTuple):
    """All that one player's future depends on. A field that the rules never read keeps its default."""

    tile: int
    entered: bool = True
    won: bool = False
    mid_turn: bool = False
    streak: int = 0  # throws of this turn that earned another
    origin: "State | None" = None  # where this turn began
    missing: int = 0  # turns still to miss


class Counts(NamedTuple):
    """What one throw adds to the game's totals. There are no defaults, so that a new rule must say."""

    turns: int  # 1 at the first throw of a turn
    throws: int
    snakes: int
    ladders: int


class Throw(NamedTuple):
    state: State
    counts: Counts
    path: tuple[int, ...] = ()  # the tile landed on, then each jump's end. Empty if the throw is not moved
    event: str = ""  # what befell the player, besides jumps


ONE_THROW = {False: Counts(1, 1, 0, 0), True: Counts(0, 1, 0, 0)}  # by whether the turn had begun


def starting_states(game: Game) -> list[State]:
    if game.positions:
        return [State(tile) for tile in game.positions]
    return [State(game.rules.start, entered=not game.rules.enter)] * game.players


def everywhere(game: Game) -> list[State]:
    """A player on each tile, about to begin a turn."""
    return [State(tile, won=game.wins_on(tile)) for tile in range(game.board.tiles + 1)]


def throw(game: Game, state: State, outcome: Outcome, *, blocked: bool = False) -> Throw:
    rules, counts = game.rules, ONE_THROW[state.mid_turn]
    if state.missing:
        return Throw(state._replace(missing=state.missing - 1), Counts(1, 0, 0, 0), event="misses a turn")
    if not state.entered and outcome.score not in rules.enter:
        return Throw(state, counts, event="waits to enter")

    again = earns_another(game, outcome)
    streak = state.streak + again if rules.limit else 0
    origin = (state.origin or state) if rules.limit and rules.penalty == "cancel" else None
    if streak == rules.limit:
        placed = origin or State(rules.restart if rules.penalty == "restart" else state.tile)
        return Throw(placed, counts, event="stays" if placed.tile == state.tile else "penalty")

    if state.entered or rules.entry == "move":
        path = () if blocked else _path(game, state.tile, outcome.score)
    else:
        path, again = (), again or rules.entry == "throw_again"
    event = "enters" if not state.entered else "" if path else "stays"
    if len(path) > 1:
        snakes = sum(end < start for start, end in pairwise(path))
        counts = counts._replace(snakes=snakes, ladders=len(path) - 1 - snakes)

    tile = path[-1] if path else state.tile
    if path and game.wins_on(tile):
        return Throw(State(tile, won=True), counts, path, event)
    if path and tile in game.board.miss:
        return Throw(State(tile, missing=game.board.miss[tile]), counts, path, event)
    again = again or (bool(path) and tile in game.board.again)
    return Throw(
        State(tile, mid_turn=True, streak=streak, origin=origin) if again else State(tile), counts, path, event
    )


def meeting_tile(game: Game, thrown: Throw) -> int | None:
    """The tile on which this throw would meet a rival, if there is one."""
    counts = game.rules.meet != "share" and thrown.path and not thrown.state.won
    return thrown.state.tile if counts and thrown.state.tile != game.rules.start else None


def displaced(game: Game, mover: State) -> State:
    """What becomes of a rival who is captured or swapped, by a throw from `mover`."""
    return State(game.rules.start if game.rules.meet == "capture" else mover.tile)


def throw_among(game: Game, states: tuple[State, ...], seat: int, outcome: Outcome) -> tuple[Throw, tuple[State, ...]]:
    """One seat's throw, and every seat's state after it."""
    thrown = throw(game, states[seat], outcome)
    tile = meeting_tile(game, thrown)
    met = [rival for rival, state in enumerate(states) if rival != seat and state.tile == tile]
    if met and game.rules.meet == "block":
        thrown, met = throw(game, states[seat], outcome, blocked=True)._replace(event="blocked"), []
    elif met:
        thrown = thrown._replace(event=f"{thrown.event}, {game.rules.meet}s".removeprefix(", "))
    after = [displaced(game, states[seat]) if rival in met else state for rival, state in enumerate(states)]
    return thrown, (*after[:seat], thrown.state, *after[seat + 1 :])


def earns_another(game: Game, outcome: Outcome) -> bool:
    again = game.rules.again
    return outcome.double if isinstance(again, str) else outcome.score in again


def move(game: Game, tile: int, score: int) -> int:
    """Where moving `score` from `tile` ends, under the game's finish and after its jumps."""
    tile = whole(tile, "The tile to move from", 0, as_game(game).board.tiles)
    score = whole(score, "The score", 0, game.board.tiles if game.rules.finish == "bounce" else None)
    return (tile, *_path(game, tile, score))[-1]


def _path(game: Game, tile: int, score: int) -> tuple[int, ...]:
    landing, last = tile + score, game.board.tiles
    if score == 0 or (landing > last and game.rules.finish == "exact"):
        return ()
    if landing > last and game.rules.finish == "bounce":
        landing = 2 * last - landing
    path = game.board.path(landing)
    return path if len(path) == 1 else next((path[: n + 1] for n, on in enumerate(path) if game.wins_on(on)), path)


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
        return tiles + sum(game.board.miss.values())
    if not rules.limit:
        return 2 * tiles  # between turns, or in the middle of one
    # A turn that may be cancelled remembers where it began, and each throw widens the choice.
    widening = earning - 1 if rules.penalty == "cancel" else 0
    return tiles * sum(min(1 + streak * widening, tiles) for streak in range(rules.limit))
