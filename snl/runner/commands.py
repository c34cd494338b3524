"""What each command does with the notebooks, and where it puts the results."""

import sys
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any

import nbformat

from snl.files import write_whole
from snl.paths import HOME, NOTEBOOKS
from snl.runner import pages
from snl.runner.execute import Run, execute, read
from snl.runner.parameters import defaults, find_notebook, notebooks, overrides

TITLE = "Snakes and Ladders, simulated and solved"


def figures(out: Path, names: list[str], stamp: Path | None) -> None:
    """Run notebooks as their parameters cells stand, and lay the results out in `out` as the repository does."""
    _check_folder(out)
    for path in [find_notebook(name) for name in names] or notebooks():
        source, done = path.read_bytes(), _timed(path, {}, NOTEBOOKS)
        if path.read_bytes() != source:
            raise ValueError(f"{path.name} was edited while it ran, so it is left as it is. Run it again.")
        files = done.files if _in_paper(path) else {}  # a report's example is no result of the compendium
        _keep(done.notebook, files, out, out / "notebooks" / path.name)
        if stamp:
            # A rule with no recipe makes a missing file count as changed.
            write_whole(
                stamp.with_suffix(".mk"), f"{stamp}: {' '.join(files)}\n{' '.join(files)}:\n".encode() * bool(files)
            )
    if not stamp:
        gallery(out)


def gallery(out: Path) -> None:
    write_whole(out / "figures" / "README.md", pages.gallery(_executed(out / "notebooks")).encode())


def paper(out: Path) -> None:
    write_whole(out / "paper.html", pages.page(TITLE, _executed(NOTEBOOKS)).encode())
    print(out / "paper.html")


def run(name: str, arguments: list[str], out: Path | None) -> None:
    """Run one notebook with overrides, into `out` or a new folder under runs/."""
    path = find_notebook(name)
    parameters = overrides(arguments, defaults(read(path)))
    if out:
        _check_folder(out)
        kept = [HOME / folder for folder in ("figures", "data", "notebooks")]
        if (
            out.resolve() == HOME
            or any(map(out.resolve().is_relative_to, kept))
            or (out / path.name).resolve() == path.resolve()
        ):
            raise ValueError(f"A run in {out} would overwrite the originals. Choose another folder, or omit --out.")
    done = _timed(path, parameters, Path.cwd())
    out = out or _new_folder(path.stem)
    _file(done, path, out)
    if following := done.notes().get("then"):
        path = find_notebook(following)
        _file(
            _timed(path, done.notes()["parameters"] | {"board": str(out / "board.toml")}, Path.cwd()),
            path,
            out,
            brief=True,
        )


def _file(done: Run, path: Path, out: Path, *, brief: bool = False) -> None:
    notes, page = done.notes(), f"{path.stem}.html"
    html = pages.page(notes.get("title", path.stem), {path.stem: done.notebook})
    _keep(done.notebook, done.files | {page: html.encode()}, out, out / path.name)
    if not brief and "headline" in notes:
        print(notes["headline"])
    for name in [*(name for name in done.files if "/" not in name and not brief), page]:
        print(out / name)


def _timed(path: Path, parameters: dict[str, Any], cwd: Path) -> Run:
    print(f"Running {path.name}", file=sys.stderr, flush=True)
    start, done = perf_counter(), execute(path, parameters, cwd=cwd)
    print(f"Finished {path.name} in {perf_counter() - start:.0f} s", file=sys.stderr, flush=True)
    return done


def _check_folder(out: Path) -> None:
    if not next(folder for folder in (out.resolve(), *out.resolve().parents) if folder.exists()).is_dir():
        raise ValueError(f"{out} cannot be a folder for the results, because a file is in the way.")


def _new_folder(stem: str) -> Path:
    Path("runs").mkdir(exist_ok=True)
    numbers = count(1)
    while True:
        try:
            (folder := Path("runs", f"{stem}-{next(numbers)}")).mkdir()
        except FileExistsError:
            continue
        return folder


def _keep(notebook: nbformat.NotebookNode, files: dict[str, bytes], out: Path, target: Path) -> None:
    """Write the files and the notebook, and remove the tables and figures that only its earlier run there saved."""
    earlier = read(target).metadata.get("snl", {}).get("saved", []) if target.exists() else []
    notebook.metadata["snl"] = {"saved": list(files)}
    for name, content in files.items():
        write_whole(out / name, content)
    write_whole(target, f"{nbformat.writes(notebook)}\n".encode())
    for name in set(earlier) - set(files):
        if Path(name).parent.as_posix() in ("figures", "data/results"):
            (out / name).unlink(missing_ok=True)


def _in_paper(path: Path) -> bool:
    return path.name[0].isdigit()


def _executed(folder: Path) -> dict[str, nbformat.NotebookNode]:
    return {path.stem: read(path) for path in sorted(folder.glob("*.ipynb")) if _in_paper(path)}
