"""The manuscript: up to date, complete, and with no result typed."""

import re
import shutil
from copy import deepcopy

import pytest
from pypdf import PdfReader
from test_compendium import LOCKED, PAPER

from snl.paths import HOME
from snl.runner.cli import main
from snl.runner.execute import outputs
from snl.runner.manuscript import typeset


def pages(content, tmp_path):
    (tmp_path / "read.pdf").write_bytes(content)
    return [" ".join(page.extract_text().split()) for page in PdfReader(tmp_path / "read.pdf").pages]


@pytest.fixture
def root(tmp_path):
    for folder in ("paper", "figures", "data/results"):
        shutil.copytree(HOME / folder, tmp_path / folder)
    return tmp_path


def test_the_committed_paper_is_up_to_date(tmp_path):
    assert main(["paper", "--out", str(tmp_path)]) == 0
    fresh, committed = (path.read_bytes() for path in (tmp_path / "paper.pdf", HOME / "paper" / "paper.pdf"))
    if LOCKED:
        assert fresh == committed, "Run make paper."
    assert pages(fresh, tmp_path) == pages(committed, tmp_path), "Run make paper."
    assert (tmp_path / "paper.html").exists()


def test_it_has_every_item_of_the_draft_and_names_its_notebook(tmp_path):
    text = " ".join(pages((HOME / "paper" / "paper.pdf").read_bytes(), tmp_path))
    items = [*(f"Table {n}" for n in [*range(1, 9), "A1"]), *(f"Figure {n}" for n in [*range(1, 12), "B1", "B2"])]
    assert [item for item in items if not re.search(rf"{item}\. [^§]{{10,600}}?Made by note", text)] == []


def test_no_result_is_typed():
    source = re.sub(
        r"(?m)^#(?:set|show) .*|#link.*|width: 100%|[\d.]+(?:em|pt|fr)\b",
        "",
        (HOME / "paper" / "paper.typ").read_text("utf-8"),
    )
    assert re.findall(r"\d\.\d+|\d%", source) == []


def test_a_changed_result_reaches_the_paper_and_other_parameters_are_announced(root):
    table = root / "data" / "results" / "table3b_against_exact.csv"
    table.write_text(table.read_text().replace("35.83493841", "77.123"))
    notebooks = deepcopy(PAPER)
    next(outputs(notebooks["02_single_player"])).metadata.snl["changed"] = ["board"]
    first = pages(typeset(root, notebooks), root)[0]
    assert "77.12 turns" in first
    assert re.search(r"not for the paper.s own parameters.*02_single_player", first)


@pytest.mark.parametrize("name", ["data/results/tableS19_meeting.csv", "figures/fig07_final_by_board.pdf"])
def test_a_missing_result_fails_with_its_name(root, name):
    (root / name).unlink()
    with pytest.raises(ValueError, match=name.split("/")[-1]):
        typeset(root, PAPER)
