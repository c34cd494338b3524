"""What a notebook shows: computed prose, numbered tables and numbered figures.

Each is also saved, but only where the runner has named a folder in `SNL_OUT`. So a run in JupyterLab or under nbval
writes nothing. Notes for the runner travel in an output's metadata, under "snl".
"""

import io
import os
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display
from matplotlib import pyplot
from matplotlib.figure import Figure

from snl.files import write_whole
from snl.limits import TooLongError
from snl.show import markup
from snl.show.display import png
from snl.show.words import listed

DPI = 150


def say(*sentences: str) -> None:
    """A paragraph. Empty sentences are left out."""
    _markdown(markup.markdown(" ".join(sentences)))


def bullets(items: Iterable[str]) -> None:
    _markdown("\n".join(f"- {markup.markdown(item)}" for item in items if item))


def headline(title: str, answer: str) -> None:
    """The title and the answer, which `snl run` also prints."""
    _markdown(f"# {markup.markdown(title)}\n\n**{markup.markdown(answer)}**", title=title, headline=answer)


def table(
    data: "pd.DataFrame | pd.Series[Any] | dict[str, Any]",
    name: str = "",
    caption: str = "",
    *,
    places: markup.Places = 2,
    shown: pd.DataFrame | None = None,
) -> None:
    """Show a table, or `shown` in its place. If it has a name, save it whole as `name`.csv. A Series is one row."""
    data = markup.flat(data if isinstance(data, pd.DataFrame) else pd.DataFrame([dict(data)]))
    if name:
        save(f"data/results/{name}.csv", markup.csv(data))
    html = markup.html_table(data if shown is None else markup.flat(shown), places)
    html = f'<p class="caption mathjax_ignore">{_label(name)}{escape(caption)}</p>\n' * bool(caption) + html
    display({"text/html": html, "text/plain": f"<{name or 'table'}>"}, raw=True, metadata={"snl": {"table": name}})


def written_for(parameters: dict[str, Any], **usual: Any) -> None:
    """Warn the reader if any of a notebook's `parameters` is not the `usual` one, which its text describes."""
    if changed := [name for name, value in usual.items() if parameters[name] != value]:
        now = listed(f"{name} is {parameters[name]!r}" for name in changed)
        warning = f"Here {now}. The numbered tables and figures follow that, and the text describes the games it names."
        _markdown(f"> **These are not the paper's parameters.** {markup.markdown(warning)}", changed=changed)


def figure(drawn: Figure, name: str, caption: str, data: pd.DataFrame) -> None:
    """Show a figure, and save it as `name`.png and .pdf, with the numbers behind it as `name`.csv."""
    content = picture(drawn, name=name, caption=caption)
    if "SNL_OUT" in os.environ:
        drawn.set_layout_engine("none")  # the picture has settled the layout
        drawn.savefig(
            pdf := io.BytesIO(), format="pdf", metadata={"CreationDate": None, "Creator": None, "Producer": None}
        )
        save(f"figures/{name}.png", content)
        save(f"figures/{name}.pdf", pdf.getvalue())
        save(f"data/results/{name}.csv", markup.csv(markup.flat(data)))
    _markdown(f"{_label(name)}{markup.markdown(caption)}", caption_of=name)


def picture(drawn: Figure, **notes: str) -> bytes:
    """Show a figure without saving it."""
    content = png(drawn, DPI)
    pyplot.close(drawn)  # else Jupyter would show it again, without its caption
    size = {"width": round(drawn.get_figwidth() * 110)}
    shown = {"image/png": b64encode(content).decode(), "text/plain": "<Figure>"}
    display(shown, raw=True, metadata={"image/png": size, "snl": notes})
    return content


@contextmanager
def if_possible() -> Iterator[None]:
    """Around a part of a notebook that some games are too long for: says so, and lets the rest go on."""
    try:
        yield
    except TooLongError as error:
        say("This part is left out.", str(error))


def save(path: str, content: bytes) -> None:
    if "SNL_OUT" in os.environ:
        write_whole(Path(os.environ["SNL_OUT"]) / path, content)


def then_run(notebook: str, sentence: str, **parameters: Any) -> None:
    """Say `sentence`, and ask `snl run` to follow this notebook with another."""
    _markdown(markup.markdown(sentence), then=notebook, parameters=parameters)


def _label(name: str) -> str:
    numbered = markup.number(name)
    return f"<b>{numbered}.</b> " if numbered else ""


def _markdown(text: str, **notes: Any) -> None:
    if text:
        # nbval compares the plain text.
        display({"text/markdown": text, "text/plain": text}, raw=True, metadata={"snl": notes} if notes else {})
