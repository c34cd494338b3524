"""Words, markup, drawings and the explorer's logic."""

import re
from html import unescape

import mistune
import pytest

import snl
from snl.show import markup, words
from snl.show.explorer import Explorer
from snl.show.sheet import PAPERS, as_pdf, pages


@pytest.mark.parametrize(
    "text", ["<b>x</b> &amp;", "*a* _b_ `c` [d](e) ~~f~~", "# 1", "1. x", "- x", "$a$ \\(b\\)", "a_b | c"]
)
def test_text_stays_text_in_markdown(text):
    html = mistune.create_markdown(escape=False, plugins=["strikethrough"])(markup.markdown(text))
    assert set(re.findall(r"<(\w+)", html)) <= {"p", "span"}
    assert unescape(re.sub(r"<[^>]+>", "", html)).strip() == text


def test_numbers_do_not_depend_on_last_digits_or_round_to_certainty():
    assert {words.amount(3.9375 + noise, 3) for noise in (-1e-14, 0, 1e-14)} == {"3.938"}
    assert (words.amount(-1e-15), words.amount(-float("inf"))) == ("0.00", "−∞")
    assert [words.percent(share) for share in (0, 1e-6, 0.5, 1 - 1e-6, 1)] == [
        "0.0%",
        "under 0.1%",
        "50.0%",
        "over 99.9%",
        "100.0%",
    ]


def test_settings_with_no_effect_are_pointed_out():
    assert words.idle_settings(snl.Game(rules="6R+R+6B+penalty=cancel")) == []
    assert "cannot score 6" in words.idle_settings(snl.Game(chance="d4", rules="6R"))[0]
    assert "doubles" in words.idle_settings(snl.Game(rules="again=doubles"))[0]


@pytest.mark.parametrize(("tiles", "paper", "count"), [(30, "A4", 1), (120, "Letter", 1), (400, "A4", 4)])
def test_a_printed_board_has_every_number_on_tiles_that_hold_a_counter(tiles, paper, count):
    board = snl.Board(
        {3: 22, 27: 1},
        tiles=tiles,
        name="$a$ <b>",
        labels={3: "Patience", 27: "A label too long to be written on its tile"},
    )
    sheets = pages(snl.Game(board=board), paper)
    assert as_pdf(sheets).count(b"/Type /Page ") == count
    assert tuple(sheets[0].get_size_inches() * 25.4) == pytest.approx(PAPERS[paper])
    written = {
        text.get_text() for sheet in sheets for text in [*sheet.texts, *sheet.axes[0].texts] if text.get_visible()
    }
    assert {*map(str, range(1, tiles + 1)), "Patience", "▲22", "▼1", f"27 to 1: {board.labels[27]}"} <= written
    ax = sheets[0].axes[0]
    assert ax.get_position().width * PAPERS[paper][0] / ax.viewLim.width >= 14


def test_values_display_in_a_notebook():
    game = snl.Game(board=snl.Board({3: 22}, tiles=30, name="<b>"), chance="2d6", rules="100R")
    assert "<img" in game._repr_html_()
    assert "given that it does" in snl.solve(game).given_finish()._repr_html_()
    assert "<b>" not in game.board._repr_html_() + game._repr_html_() + snl.solve(game)._repr_html_()


def test_the_explorer_follows_its_controls_and_keeps_going_after_bad_input():
    explorer = Explorer()
    pictures = explorer.picture.value, explorer.plots.value
    explorer.jumps.value = "4:14, 17:"
    assert "not part of a jump" in explorer.error.value
    assert explorer.game.board.name == "standard"
    explorer.jumps.value = "4:14, 17:7"
    assert (explorer.error.value, explorer.game.board.jumps) == ("", {4: 14, 17: 7})
    assert pictures[0] != explorer.picture.value
    assert pictures[1] != explorer.plots.value
    explorer.board.value, explorer.chance.value = "standard", "d1"
    assert "never ends" in explorer.answer.value
