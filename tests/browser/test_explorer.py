"""The explorer, as a reader drives it.

With SCREENSHOT=docs/images/explorer.png in the environment, it also renews the picture in the docs.
"""

import os

from playwright.sync_api import expect

import snl


def mean(**game):
    return f"takes {snl.solve(snl.Game(**game)).given_finish().summary.loc['turns', 'mean']:.1f} turns"


def test_the_explorer(address, page, tmp_path):
    page.goto(address.format("explore.ipynb"))
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    output = page.locator(".jp-OutputArea-output").first
    expect(output).to_contain_text(mean(players=2))

    board, plots = output.locator("img").all()
    drawn = board.get_attribute("src"), plots.get_attribute("src")
    output.get_by_label("Board", exact=True).select_option("Victorian, 1901")
    output.get_by_label("To finish").select_option("land on it exactly")
    expect(output.get_by_label("Rule codes")).to_have_value("100R")
    output.get_by_label("A six").select_option("throws again")
    output.get_by_label("Players").fill("4")
    output.get_by_label("Players").press("Enter")
    expect(output).to_contain_text(mean(board="victorian-1901", rules="6R+100R", players=4))
    expect(board).not_to_have_attribute("src", drawn[0])
    expect(plots).not_to_have_attribute("src", drawn[1])
    if picture := os.environ.get("SCREENSHOT"):
        page.add_style_tag(content=".Toastify { display: none }")
        page.wait_for_timeout(1000)
        output.screenshot(path=picture)

    output.get_by_label("Jumps").fill("4:14, <b>17:")
    expect(output).to_contain_text("<b>17")
    output.get_by_label("Jumps").fill("")
    output.get_by_label("Jumps").press_sequentially("4:14 # mine\n17:7")
    output.get_by_label("Dice").fill("cowries")
    expect(output).to_contain_text(mean(board="4:14, 17:7", chance="cowries", rules="6R+100R", players=4))
    expect(output).not_to_contain_text("Below is the last game")

    def upload(content):
        (tmp_path / "mine.csv").write_text(content)
        with page.expect_file_chooser() as chooser:
            output.get_by_role("button", name="Upload a board").click()
        chooser.value.set_files(tmp_path / "mine.csv")

    upload("3,60\n" * 6_000_000)
    expect(output).to_contain_text("larger than the limit")
    for _ in range(2):
        output.get_by_label("Board", exact=True).select_option("Leela")
        expect(output).to_contain_text("72 tiles")
        upload("from;to\n3;60\n99;2\n")
        expect(output).to_contain_text(mean(board="3:60, 99:2", chance="cowries", rules="6R+100R", players=4))

    output.get_by_role("button", name="Save").click()
    expect(output).to_contain_text("Saved in runs")
    saved = snl.load_board(tmp_path / "runs" / "explorer-1" / "board.toml")
    assert (saved.jumps, saved.chance.name, saved.rules.name) == ({3: 60, 99: 2}, "cowries", "6R+100R")
