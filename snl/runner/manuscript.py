"""The paper, typeset by Typst from its source and the saved results."""

import json
from pathlib import Path

import typst
from nbformat import NotebookNode

from snl.runner.execute import notes_of, outputs


def typeset(root: Path, notebooks: dict[str, NotebookNode]) -> bytes:
    """`root` holds paper/, figures/ and data/results/. The `notebooks` supply each result's caption."""
    notes = [(name, notes_of(output)) for name, notebook in notebooks.items() for output in outputs(notebook)]
    results = {
        note.get("name") or note["table"]: {"caption": note["caption"], "notebook": name}
        for name, note in notes
        if "caption" in note
    }
    about = json.dumps({"results": results, "changed": [name for name, note in notes if "changed" in note]})
    try:
        return typst.compile(
            str(root / "paper" / "paper.typ"), root=str(root), ignore_system_fonts=True, sys_inputs={"about": about}
        )
    except typst.TypstError as error:
        raise ValueError(f"The paper cannot be made: {error.message}. Has make figures been run?") from None
