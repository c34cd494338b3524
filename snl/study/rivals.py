"""The race between two players."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from snl import limits
from snl.checks import whole
from snl.engine.game import Game, one_player
from snl.engine.race import turn_by_turn
from snl.engine.simulator import Seed, Strides, generator
from snl.engine.solver import solve
from snl.engine.table import Table
from snl.engine.throw import everywhere
from snl.markov.absorbing import TAIL, ending_chances, most_steps

LONGEST_RACE = 20_000


def first_wins(game: Game) -> pd.DataFrame:
    """The chance that the player about to throw wins: a row for their tile, a column for their rival's."""
    if game.board.tiles > limits.DETAILED_TILES:
        raise limits.TooLongError(f"Every pair of positions is limited to boards of {limits.DETAILED_TILES:,} tiles.")
    standing = [state for state in everywhere(game) if not state.won]
    table = Table(_pair(game), standing)
    starts = np.array([table.index[state] for state in standing])
    hopeful = ending_chances(table.moves) * ~table.won
    wins, unfinished = np.zeros((len(starts),) * 2), np.ones(len(starts))
    for here in islice(turn_by_turn(table, starts), most_steps(table.moves.graph.nnz * len(starts) * 5)):
        wins += np.outer(here[0, table.won].sum(axis=0), unfinished)
        unfinished = here[0, ~table.won].sum(axis=0)
        if (hopeful @ here[0]).max() * unfinished.max() < TAIL:
            tiles = pd.Index([state.tile for state in standing])
            return pd.DataFrame(wins, tiles.rename("to_throw"), tiles.rename("rival"))
    raise limits.TooLongError("This game is too long to work out the race from every pair of positions.")


def luck(game: Game, *, games: int, seed: Seed) -> pd.DataFrame:
    """Simulated races of two. A row for each one that was won: its lead changes, and whether it was a comeback.

    The lead is read after each full round, and a tie leaves it as it was. A comeback is a win by the player who
    trails after the first round that ends with a sole leader past half-way. It is missing if no round does.
    """
    games = whole(games, "The number of games", 1, limits.GAMES)
    table, rng = Table(_pair(game)), generator(seed)
    turns, spread = solve(one_player(game)).given_finish().moments("turns")
    if turns + 20 * spread > LONGEST_RACE or turns * games > 1e9:
        raise limits.TooLongError(f"At {turns:,.0f} turns a game, {games:,} races would take too long to simulate.")
    strides = Strides.of(table, alone=False)
    state, race = np.repeat(table.seats[:, None], games, axis=1), np.arange(games)
    leader, halfway, winner, changes = np.zeros((4, games), int)  # a seat is +1 for the first and -1 for the second
    for _ in range(LONGEST_RACE):
        state = strides.turn(state.ravel(), table.mid_turn, rng)[0].reshape(2, -1)
        won = table.won[state]
        winner[race] = np.select([won[0], won[1]], [1, -1])
        going = ~won.any(axis=0) & ~table.moves.stuck[state].all(axis=0)
        state, race = state[:, going], race[going]
        if not len(race):
            comeback = np.where(halfway == 0, np.nan, halfway != winner)
            return pd.DataFrame({"lead_changes": changes[winner != 0], "comeback": comeback[winner != 0]})
        tiles = table.tile[state]
        ahead = np.sign(tiles[0] - tiles[1])
        changes[race] += ahead * leader[race] < 0
        leader[race] = np.where(ahead, ahead, leader[race])
        halfway[race] += ahead * ((halfway[race] == 0) & (2 * tiles.max(axis=0) > game.board.goal))
    raise limits.TooLongError(f"Some races last over {LONGEST_RACE:,} rounds, too long to simulate.")


def _pair(game: Game) -> Game:
    return game if game.players == 2 else replace(game, players=2, positions=None)
