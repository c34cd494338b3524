"""One throw, under every rule. `meeting.py` applies those about meeting again, to many games at once."""

from collections.abc import Iterable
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
    streak = state.streak + 1 if again and rules.limit else state.streak
    origin = (state.origin or state) if rules.limit and rules.penalty == "cancel" else None
    if streak == rules.limit:
        placed = origin or State(rules.restart if rules.penalty == "restart" else state.tile)
        return Throw(placed, counts, event="stays" if placed.tile == state.tile else "penalty")

    if state.entered or rules.entry == "move":
        path = () if blocked else _path(game, state.tile, outcome.score)
    else:
        path, again = (), again or rules.entry == "throw_again"
    event = "" if path else "stays"
    if not state.entered:
        event = "enters"
    if len(path) > 1:
        snakes = sum(end < start for start, end in pairwise(path))
        counts = counts._replace(snakes=snakes, ladders=len(path) - 1 - snakes)

    tile = path[-1] if path else state.tile
    if path and game.wins_on(tile):
        return Throw(State(tile, won=True), counts, path, event)
    if path and tile in game.board.miss:
        return Throw(State(tile, missing=game.board.miss[tile]), counts, path, event)
    if again or (path and tile in game.board.again):
        return Throw(State(tile, mid_turn=True, streak=streak, origin=origin), counts, path, event)
    return Throw(State(tile), counts, path, event)


def displaced(game: Game, mover: State) -> State:
    """What becomes of a rival who is captured or swapped, by a throw from `mover`."""
    return State(game.rules.start if game.rules.meet == "capture" else mover.tile)


def after_meetings(game: Game, state: State, possible: Iterable[Outcome]) -> list[State]:
    """The states that a meeting can lead to on a throw from `state`, which a lone player may never have."""
    if state.won:
        return []
    if game.rules.meet == "block":
        return [throw(game, state, outcome, blocked=True).state for outcome in possible]
    return [displaced(game, state)]


def throw_among(game: Game, states: tuple[State, ...], seat: int, outcome: Outcome) -> tuple[Throw, tuple[State, ...]]:
    """One seat's throw, and every seat's state after it."""
    mover, after = states[seat], list(states)
    thrown = throw(game, mover, outcome)
    tile = thrown.state.tile
    can_meet = game.meets and thrown.path and not thrown.state.won and tile != game.rules.start
    met = [rival for rival, state in enumerate(states) if can_meet and rival != seat and state.tile == tile]
    if met and game.rules.meet == "block":
        thrown = throw(game, mover, outcome, blocked=True)._replace(event="blocked")
    elif met:
        thrown = thrown._replace(event=", ".join(filter(None, [thrown.event, f"{game.rules.meet}s"])))
        for rival in met:
            after[rival] = displaced(game, mover)
    after[seat] = thrown.state
    return thrown, tuple(after)


def earns_another(game: Game, outcome: Outcome) -> bool:
    again = game.rules.again
    return outcome.double if isinstance(again, str) else outcome.score in again


def move(game: Game, tile: int, score: int) -> int:
    """Where moving `score` from `tile` ends, under the game's finish and after its jumps."""
    tile = whole(tile, "The tile to move from", 0, as_game(game).board.tiles)
    score = whole(score, "The score", 0, game.board.tiles if game.rules.finish == "bounce" else None)
    path = _path(game, tile, score)
    return path[-1] if path else tile


def _path(game: Game, tile: int, score: int) -> tuple[int, ...]:
    landing, last = tile + score, game.board.tiles
    if score == 0 or (landing > last and game.rules.finish == "exact"):
        return ()
    if landing > last and game.rules.finish == "bounce":
        landing = 2 * last - landing
    if landing > last and game.rules.finish == "stop":
        landing = last
    path = game.board.path(landing)
    for place in range(len(path) - 1):
        if game.wins_on(path[place]):  # a winner takes no further jump
            return path[: place + 1]
    return path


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
        return _between_turns(game)
    if not rules.limit:
        return 2 * tiles  # between turns, or in the middle of one
    # A turn that may be cancelled remembers where it began, and each throw widens the choice.
    widening = earning - 1 if rules.penalty == "cancel" else 0
    return tiles * sum(min(1 + streak * widening, tiles) for streak in range(rules.limit))


def estimated_joint_states(game: Game) -> int:
    """The same for all the players together. While one throws, the others are between turns."""
    return int(estimated_states(game) * _between_turns(game) ** (game.players - 1))


def _between_turns(game: Game) -> int:
    return game.board.tiles + sum(game.board.miss.values())
