"""A bar chart."""

from collections.abc import Sequence

import numpy as np

from gomoku_lesson.figures.painting.library import can_draw
from gomoku_lesson.figures.painting.picture import Picture, Undrawn
from gomoku_lesson.figures.painting.style import PAPER, TOTAL_COLOR
from gomoku_lesson.language import _


def draw_bars(heights: Sequence[float], x_name: str, y_name: str) -> Picture:
    """A bar for each of heights[0], heights[1] and so on."""
    alt = _("A bar chart of {y} by {x}. The tallest bar is at {peak}.")
    alt = alt.format(x=x_name, y=y_name, peak=np.argmax(heights))
    if not can_draw():
        return Undrawn(alt)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 3), facecolor=PAPER, layout="constrained")
    ax = figure.add_subplot(facecolor=PAPER)
    ax.stairs(heights, np.arange(len(heights) + 1) - 0.5, fill=True, color=TOTAL_COLOR)
    ax.set_xlabel(x_name, fontsize=14)
    ax.set_ylabel(y_name, fontsize=14)
    ax.tick_params(labelsize=13)
    ax.spines[["top", "right"]].set_visible(False)
    return Picture(figure, alt)
