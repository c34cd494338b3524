"""What each command does with the notebooks, and where it puts the results."""

import os
import re
import sys
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any

import nbformat

from snl.files import write_whole
from snl.paths import HOME, NOTEBOOKS
from snl.runner import pages
from snl.runner.execute import Run, execute, notes_of, outputs, read
from snl.runner.folders import check_writable, keep, records
from snl.runner.manuscript import typeset
from snl.runner.parameters import defaults, find_notebook, notebooks, overrides

TITLE = "Snakes and Ladders, simulated and solved"


def figures(out: Path, names: list[str], stamp: Path | None) -> None:
    """Run notebooks as their parameters cells stand, and lay the results out in `out` as the repository does."""
    check_writable(out)
    for path in [find_notebook(name) for name in names] or notebooks():
        source, done = path.read_bytes(), _timed(path, {}, NOTEBOOKS)
        if path.read_bytes() != source:
            raise ValueError(f"{path.name} was edited while it ran, so it is left as it is. Run it again.")
        files = done.files if _in_paper(path) else {}  # a report's example is no result of the compendium
        saved, target = records(out), f"notebooks/{path.name}"
        for other in (other for other in notebooks() if other.stem != path.stem):
            if shared := files.keys() & saved.get(other.stem, {}).keys():
                raise ValueError(
                    f"{path.name} and {other.name} both save {min(shared)}. Give one of them another name. "
                    f"If {other.name} no longer saves it, run that notebook first."
                )
        ours = []
        if (out / target).resolve() == path.resolve():  # in place, a notebook makes again what it has made before
            shown = {notes.get("name") or notes.get("table") for notes in map(notes_of, outputs(read(path)))}
            ours = [target, *(name for name in files if name in saved.get(path.stem, {}) or Path(name).stem in shown)]
        keep(out, path.stem, files | {target: done.to_bytes()}, ours=ours)
        if stamp:
            # A rule with no recipe makes a missing file count as changed.
            listed = " ".join(re.sub(r"[ :#%]", r"\\\g<0>", name).replace("$", "$$") for name in files)
            write_whole(stamp.with_suffix(".mk"), f"{stamp}: {listed}\n{listed}:\n".encode() * bool(files))
    if not stamp:
        gallery(out)


def gallery(out: Path) -> None:
    page = {"figures/README.md": pages.gallery(_executed(out / "notebooks")).encode()}
    keep(out, "gallery", page, ours=page if out.resolve() == HOME else ())


def paper(out: Path | None) -> None:
    """The manuscript and the notebooks' page. A clone's manuscript has its own place, unless `out` is given."""
    check_writable(folder := out or Path("runs"))
    executed = _executed(NOTEBOOKS)
    files = {"paper.pdf": typeset(HOME, executed), "paper.html": pages.page(TITLE, executed).encode()}
    if not out and Path.cwd() == HOME:
        write_whole(Path("paper", "paper.pdf"), files.pop("paper.pdf"))
        print(Path("paper", "paper.pdf"))
    keep(folder, "paper", files, ours=() if out or "paper" in records(folder) else ["paper.html"])  # 0.1 kept no record
    print(*(folder / name for name in files), sep="\n")


def run(name: str, arguments: list[str], out: Path | None) -> None:
    """Run one notebook with overrides, into `out` or a new folder under runs/."""
    path = find_notebook(name)
    known = defaults(read(path))
    parameters = overrides(arguments, known)
    check_writable(out or Path("runs"))
    kept = [HOME / folder for folder in ("figures", "data", "notebooks")]
    if out and (
        out.resolve() == HOME
        or any(map(out.resolve().is_relative_to, kept))
        or (out / path.name).resolve() == path.resolve()
    ):
        raise ValueError(f"A run in {out} would overwrite the originals. Choose another folder, or omit --out.")

    runs = {path: (first := _timed(path, parameters, Path.cwd()))}
    if following := first.notes().get("then"):
        runs[find_notebook(following)] = _timed(find_notebook(following), first.notes()["parameters"], Path.cwd())
    files: dict[str, bytes] = {}
    beside = [*(name for name in first.files if "/" not in name), *(f"{each.stem}.html" for each in runs)]
    for each, done in runs.items():
        links = [name for name in beside if name != f"{each.stem}.html"]
        page = pages.page(done.notes().get("title", each.stem), {each.stem: done.notebook}, links)
        files = done.files | files | {each.name: done.to_bytes(), f"{each.stem}.html": page.encode()}

    given = [
        item for value in (known | parameters).values() for item in (value if isinstance(value, list) else [value])
    ]
    inputs = [Path(os.path.expanduser(text)) for text in given if isinstance(text, str)]  # noqa: PTH111
    out = out or _new_folder(path.stem)
    keep(out, path.stem, files, inputs=[path, *filter(os.path.isfile, inputs)])  # unlike Path, os.path takes any text
    if headline := first.notes().get("headline"):
        print(headline)
    for name in beside:
        print(out / name)


def _timed(path: Path, parameters: dict[str, Any], cwd: Path) -> Run:
    print(f"Running {path.name}", file=sys.stderr, flush=True)
    start, done = perf_counter(), execute(path, parameters, cwd=cwd)
    print(f"Finished {path.name} in {perf_counter() - start:.0f} s", file=sys.stderr, flush=True)
    return done


def _new_folder(stem: str) -> Path:
    Path("runs").mkdir(exist_ok=True)
    numbers = count(1)
    while True:
        try:
            (folder := Path("runs", f"{stem}-{next(numbers)}")).mkdir()
        except FileExistsError:
            continue
        return folder


def _in_paper(path: Path) -> bool:
    return path.name[0].isdigit()


def _executed(folder: Path) -> dict[str, nbformat.NotebookNode]:
    return {path.stem: read(path) for path in sorted(folder.glob("*.ipynb")) if _in_paper(path)}
