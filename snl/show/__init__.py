"""Results as a reader sees them. `docs/toolkit.md` describes `__all__`. `import snl` loads none of this."""

from snl.show.distributions import plot_distributions
from snl.show.drawing import draw_board, draw_play, shade_board
from snl.show.labels import label
from snl.show.publish import bullets, figure, if_possible, say, table, written_for
from snl.show.style import colours, literal, use_style
from snl.show.words import describe

__all__ = [
    "bullets",
    "colours",
    "describe",
    "draw_board",
    "draw_play",
    "figure",
    "if_possible",
    "label",
    "literal",
    "plot_distributions",
    "say",
    "shade_board",
    "table",
    "use_style",
    "written_for",
]
