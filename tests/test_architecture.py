"""The shape of the project, as docs/architecture.md gives it."""

import ast

from snl.paths import PACKAGE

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
