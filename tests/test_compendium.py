"""The committed tables, figures and notebooks, against a fresh run. nbval sees none of the saved files."""

import io
import json
import re
import sys
from base64 import b64decode
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread

from snl.paths import HOME, NOTEBOOKS, PUBLISHED
from snl.runner import pages
from snl.runner.execute import execute, notes_of, outputs, read
from snl.runner.folders import records
from snl.runner.parameters import notebooks

PAPER = {path.stem: read(path) for path in notebooks() if path.name[0].isdigit()}
LOCK = (HOME / "requirements.txt").read_text()
# Other versions, and conda's builds, draw the same figures with other bytes.
LOCKED = all(f"{name}=={version(name)}\n" in LOCK for name in ("matplotlib", "typst")) and "conda" not in sys.version
RESULTS = HOME / "data" / "results"


@pytest.mark.parametrize("name", PAPER)
def test_saved_results_equal_a_fresh_computation(name, tmp_path):
    fresh = execute(NOTEBOOKS / f"{name}.ipynb", {}, cwd=tmp_path).files
    assert list(fresh) == list(records(HOME)[name])
    for path in (path for path in fresh if path.endswith(".csv")):
        (tmp_path / "fresh.csv").write_bytes(fresh[path])
        tables = pd.read_csv(HOME / path), pd.read_csv(tmp_path / "fresh.csv")
        pd.testing.assert_frame_equal(*tables, check_exact=False, rtol=1e-9, atol=2e-8, obj=path)
    if LOCKED:
        for path in (path for path in fresh if path.endswith(".png")):
            moved = np.abs(imread(HOME / path) - imread(io.BytesIO(fresh[path]))).max(axis=2) > 0.2
            assert moved.mean() < 2e-4, f"{path} is not what its notebook draws"


def test_released_results_keep_their_names_and_columns():
    for name, columns in json.loads((HOME / "tests" / "released" / "columns.json").read_text()).items():
        assert (RESULTS / f"{name}.csv").read_text(encoding="utf-8").splitlines()[0] == columns


def test_nothing_is_stale_or_stripped():
    saved = {path for name in PAPER for path in records(HOME)[name]}
    present = {path.relative_to(HOME).as_posix() for path in [*RESULTS.iterdir(), *HOME.glob("figures/fig*")]}
    assert present == saved
    assert (HOME / "figures" / "README.md").read_text(encoding="utf-8") == pages.gallery(PAPER)
    for notebook in map(read, notebooks()):
        assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
        assert list(outputs(notebook))
    for output in (output for notebook in PAPER.values() for output in outputs(notebook)):
        if name := notes_of(output).get("name"):
            assert b64decode(output.data["image/png"]) == (HOME / "figures" / f"{name}.png").read_bytes()


def test_every_item_of_the_draft_is_there():
    for number in [*(f"{number:02}" for number in range(1, 12)), "B1", "B2"]:
        assert sorted(path.suffix for path in HOME.glob(f"figures/fig{number}_*")) == [".pdf", ".png"]
    drafts = list(PUBLISHED.glob("table*.csv"))
    assert len(drafts) == 9
    for draft in drafts:
        columns = list(pd.read_csv(draft))
        assert list(pd.read_csv(RESULTS / draft.name))[: len(columns)] == columns
    assert (RESULTS / "tableA1_historical_boards.csv").read_bytes() == (
        PUBLISHED / "tableA1_historical_boards.csv"
    ).read_bytes()


def test_the_paper_is_self_contained_numbered_and_without_code():
    page = pages.page("Title", PAPER)
    assert not re.search(r'<script|<link|src="(?!data:)|import snl', page)
    assert set(re.findall(r'href="#(\w+)"', page)) == set(re.findall(r'<section id="(\w+)"', page)) == set(PAPER)
    numbers = re.findall(r"<b>((?:Table|Figure) \w+)\.</b>", page)
    assert len(numbers) == len(set(numbers))
    assert set(re.findall(r"Table S\d+|Figure S\d+", re.sub(r'src="[^"]*"', "", page))) <= set(numbers)
    assert page.count("<figure>") == page.count("</figure>") == len(list(HOME.glob("figures/*.png")))


def test_every_difference_from_the_literature_has_a_reason():
    compared = pd.read_csv(RESULTS / "tableS10_literature.csv")
    assert "Not known." not in set(compared["reason"])
    assert compared["reason"].isna().equals(compared["agrees"])
