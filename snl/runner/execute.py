"""One notebook through papermill. Nothing is written outside a scratch folder, so a failure damages nothing."""

import logging
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbformat import NotebookNode

from snl.runner.parameters import defaults

CELL_SECONDS = 3_600
KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}


@dataclass(frozen=True)
class Run:
    notebook: NotebookNode
    files: dict[str, bytes]  # what it saved, by relative path

    def to_bytes(self) -> bytes:
        return f"{nbformat.writes(self.notebook)}\n".encode()

    def notes(self) -> dict[str, Any]:
        return {key: note for output in outputs(self.notebook) for key, note in notes_of(output).items()}


def outputs(notebook: NotebookNode) -> Iterator[NotebookNode]:
    return (output for cell in notebook.cells for output in cell.get("outputs", ()))


def notes_of(output: NotebookNode) -> dict[str, Any]:
    """What `snl.show.publish` attached to an output."""
    return dict(output.get("metadata", {}).get("snl", {}))


def read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a valid notebook.") from None
    return notebook


def execute(path: Path, parameters: dict[str, Any], *, cwd: Path) -> Run:
    notebook = read(path)
    defaults(notebook)  # a clear error, where papermill's own parser would give an odd one
    notebook.metadata.kernelspec = nbformat.from_dict(KERNEL)
    logging.getLogger("papermill").setLevel(logging.CRITICAL)  # overrides are checked already, and errors are raised
    with TemporaryDirectory(prefix="snl-") as scratch:
        out = Path(scratch, "out")

        class OwnKernel(AsyncKernelManager):
            """This interpreter, whatever kernels the user has installed."""

            def __init__(self, **options: Any) -> None:
                # Sockets in the scratch folder cannot race for a port under make -j. Windows has only TCP.
                sockets = {"transport": "ipc", "ip": f"{scratch}/k"} if os.name == "posix" and len(scratch) < 90 else {}
                super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options | sockets)

        environment = {"SNL_OUT": str(out), "IPYTHONDIR": scratch, "PYTHONHASHSEED": "0", "MPLBACKEND": "agg"}
        try:
            with patch.dict(os.environ, environment | {"TQDM_MININTERVAL": "1"}):
                executed = papermill.execute_notebook(
                    notebook,
                    None,
                    parameters,
                    cwd=cwd,
                    kernel_name="python3",
                    kernel_manager_class=OwnKernel,
                    extra_arguments=["--log-level=CRITICAL", "--HistoryManager.enabled=False"],
                    shutdown_kernel="immediate",
                    execution_timeout=CELL_SECONDS,
                    progress_bar=sys.stderr.isatty() and {"desc": path.stem, "leave": False},
                    stderr_file=sys.stderr,
                    log_output=True,
                    request_save_on_cell_execute=False,
                )
        except papermill.PapermillExecutionError as error:
            cause = error.evalue if error.ename in ("ValueError", "TooLongError") else f"{error.ename}: {error.evalue}"
            raise ValueError(f"{path.name}, cell [{error.exec_count}]: {cause}") from None
        except (TimeoutError, RuntimeError) as error:
            raise ValueError(f"{path.name} did not finish: {error}") from None
        if any(cell.metadata.papermill["status"] != "completed" for cell in executed.cells):
            raise KeyboardInterrupt  # papermill catches it, and returns what had run
        files = {
            file.relative_to(out).as_posix(): file.read_bytes() for file in sorted(out.rglob("*")) if file.is_file()
        }
    return Run(_repeatable(executed), files)


def _repeatable(notebook: NotebookNode) -> NotebookNode:
    """Without timings, versions, progress bars or paths, so that a rerun gives the same bytes."""
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL, "language_info": {"name": "python"}})
    for cell in notebook.cells:
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        if tags and "injected-parameters" in tags:
            cell.id = "injected-parameters"
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    return notebook
