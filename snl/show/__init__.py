"""Results as a reader sees them. `docs/toolkit.md` describes `__all__`. `import snl` loads none of this."""

from snl.show.drawing import draw_board, draw_play, shade_board
from snl.show.publish import bullets, figure, say, table
from snl.show.style import colours, literal, use_style

__all__ = [
    "bullets",
    "colours",
    "draw_board",
    "draw_play",
    "figure",
    "literal",
    "say",
    "shade_board",
    "table",
    "use_style",
]
