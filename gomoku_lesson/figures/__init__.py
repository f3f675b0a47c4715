"""Pictures of boards, lines and game trees, drawn with matplotlib.

A *panel* is a size and a function that paints it. A *picture* is one or more panels,
with the *alt text* that stands for them where they cannot be seen.
"""

from gomoku_lesson.figures.animation import save_gif
from gomoku_lesson.figures.arrays import draw_array, draw_click, draw_layers
from gomoku_lesson.figures.blank import blank_boards
from gomoku_lesson.figures.board import draw_board
from gomoku_lesson.figures.charts import draw_bars
from gomoku_lesson.figures.every_line import draw_direction
from gomoku_lesson.figures.film import Film
from gomoku_lesson.figures.learning import draw_learning, draw_tries
from gomoku_lesson.figures.lines import (
    draw_line,
    draw_lines_per_point,
    draw_lines_through,
    draw_starts,
)
from gomoku_lesson.figures.painting.picture import Picture, side_by_side
from gomoku_lesson.figures.trees import draw_tree

__all__ = [
    "Film",
    "Picture",
    "blank_boards",
    "draw_array",
    "draw_bars",
    "draw_board",
    "draw_click",
    "draw_direction",
    "draw_layers",
    "draw_learning",
    "draw_line",
    "draw_lines_per_point",
    "draw_lines_through",
    "draw_starts",
    "draw_tree",
    "draw_tries",
    "save_gif",
    "side_by_side",
]
