"""The shape of the project, as docs/architecture.md gives it."""

import ast

import snl.show
from snl.paths import NOTEBOOKS, PACKAGE
from snl.runner.execute import read

LAYERS = ["markov", "model", "reading", "engine", "study", "designer", "show", "runner"]


def test_each_package_imports_only_from_those_above_it():
    assert sorted(path.parent.name for path in PACKAGE.glob("*/__init__.py")) == sorted(LAYERS)
    upward = set()
    for path in PACKAGE.glob("*/*.py"):
        below = {f"snl.{layer}" for layer in LAYERS[LAYERS.index(path.parent.name) + 1 :]}
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and ".".join(node.module.split(".")[:2]) in below:
                upward |= {alias.name for alias in node.names}
    assert upward == {"board_html", "game_html", "solution_html"}  # what a value displays in a notebook


def test_notebooks_import_only_documented_names():
    public = {
        "snl": snl.__all__,
        "snl.study": snl.study.__all__,
        "snl.show": snl.show.__all__,
        "snl.show.explorer": ["Explorer"],
    }
    for path in NOTEBOOKS.glob("*.ipynb"):
        code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("snl"):
                assert {alias.name for alias in node.names} <= set(public[node.module]), path.name
