"""The live explorer: controls for a game, and pictures that follow them."""

import ipywidgets as widgets
import pandas as pd

from snl import limits
from snl.checks import whole
from snl.engine.game import Game
from snl.engine.solver import solve
from snl.model.board import Board
from snl.reading.load import from_bytes, load_board, shipped_boards
from snl.show import words
from snl.show.display import board_png, paragraph, png
from snl.show.plots import lengths, panels, plot_lengths, plot_seats
from snl.show.style import use_style
from snl.study.facts import facts

TYPED, UPLOADED = "typed below", "uploaded"


class Explorer:
    """`widget` is what to display. `game` is the last game that the controls described without error."""

    def __init__(self) -> None:
        use_style()
        self.board = widgets.Dropdown(description="Board", options=[*shipped_boards(), TYPED, UPLOADED])
        self.jumps = widgets.Text(description="Jumps", placeholder="4:14, 17:7")
        self.upload = widgets.FileUpload(
            description="Upload a board", layout={"width": "auto", "margin": "2px 2px 2px 90px"}
        )
        self.tiles = widgets.Text(description="Tiles", placeholder="of your own board; 100 if empty")
        self.chance = widgets.Combobox(
            description="Chance", placeholder="the board's own, or d6", options=["d6", "2d6", "d15", "cowries"]
        )
        self.rules = widgets.Combobox(
            description="Rules",
            placeholder="the board's own, or standard",
            options=["standard", "6R", "6R+R", "6B", "100R", "bounce", "6R+R+100R"],
        )
        self.players = widgets.BoundedIntText(2, description="Players", min=1, max=limits.PLAYERS)
        self.pace = widgets.BoundedFloatText(10, description="Secs/throw", min=0.1, max=3600)
        self.error, self.answer = widgets.HTML(style={"text_color": "#C1121F"}), widgets.HTML()
        self.picture, self.plots = (widgets.Image(layout={"width": "48%", "object_fit": "contain"}) for _ in range(2))
        board = widgets.VBox([self.board, self.jumps, self.tiles, self.upload])
        game = widgets.VBox([self.chance, self.rules, self.players, self.pace])
        self.widget = widgets.VBox(
            [widgets.HBox([board, game]), self.error, self.answer, widgets.HBox([self.picture, self.plots])]
        )

        self.jumps.observe(lambda _: self._switch_to(TYPED), "value")
        self.upload.observe(lambda _: self._switch_to(UPLOADED), "value")
        for control in (self.board, self.tiles, self.chance, self.rules, self.players, self.pace):
            control.observe(lambda _: self.refresh(), "value")
        self.refresh()

    def refresh(self) -> None:
        try:
            chance, rules = self.chance.value.strip() or None, self.rules.value.strip() or None
            self._show(Game(board=self._board(), chance=chance, rules=rules, players=self.players.value))
            self.error.value = ""
        except ValueError as error:
            self.error.value = paragraph(f"{error} Below is the last game that could be read.")

    def _switch_to(self, source: str) -> None:
        if self.board.value == source:
            self.refresh()
        else:
            self.board.value = source  # which refreshes

    def _board(self) -> Board:
        tiles = whole(self.tiles.value, "Tiles", 1) if self.tiles.value.strip() else None
        if self.board.value == TYPED:
            return load_board(self.jumps.value.strip() or "{}", tiles=tiles)
        if self.board.value != UPLOADED:
            return load_board(self.board.value)
        if not self.upload.value:
            raise ValueError("No file has been uploaded yet.")
        return from_bytes(bytes(self.upload.value[0]["content"]), self.upload.value[0]["name"], tiles)

    def _show(self, game: Game) -> None:
        exact = solve(game).given_finish()
        found = facts(exact, self.pace.value)
        figure, (top, bottom) = panels(1, 2, size=(5, 5.3))
        plot_lengths(lengths(exact), ax=top, label="Given that it ends" if exact.conditional else "Exact")
        if found.first_seat_win >= 0:
            plot_seats(pd.Series(exact.wins, range(1, game.players + 1)), ax=bottom)
        else:
            bottom.set_axis_off()
        said = [
            words.setting([game]),
            words.answer(game, found, self.pace.value),
            *game.board.assumed,
            *words.idle_settings(game),
        ]
        self.answer.value = paragraph(" ".join(said))
        self.picture.value, self.plots.value = board_png(game.board, game.rules.start), png(figure, 110)
        self.game = game
