"""What a report on a user's own game does besides its tables and figures."""

from typing import Any

from snl import limits
from snl.engine.game import Game
from snl.model.board import Board
from snl.show import markup
from snl.show.publish import save, show_markdown
from snl.show.sheet import as_pdf, pages
from snl.show.words import as_read


def headline(title: str, answer: list[str], boards: list[Board]) -> None:
    """The title, the answer, and how the `boards` were read. `snl run` prints the last two."""
    read = as_read(boards)
    lines = [f"**{markup.markdown(each)}**" if each is answer[0] else markup.markdown(each) for each in answer if each]
    text = [f"# {markup.markdown(title)}", *lines, "\n".join(f"- {markup.markdown(each)}" for each in read)]
    show_markdown("\n\n".join(text), title=title, headline="\n".join(filter(None, [*answer, *read])))


def save_board(game: Game, paper: str = "A4") -> None:
    """Save board.toml, with the game's chance and rules as the board's own, and board.pdf if it can be printed."""
    save("board.toml", game.board.with_jumps(game.board.jumps, chance=game.chance, rules=game.rules).to_toml().encode())
    if game.board.tiles <= limits.DETAILED_TILES:
        save("board.pdf", as_pdf(pages(game, paper)))


def then_run(notebook: str, sentence: str, **parameters: Any) -> None:
    """Say `sentence`, and ask `snl run` to follow this notebook with another."""
    show_markdown(markup.markdown(sentence), then=notebook, parameters=parameters)
