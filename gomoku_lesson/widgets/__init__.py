"""Everything that is clicked in a notebook.

A *view* is a widget that a lesson shows. Its *picture* stands for it once the notebook
is saved. A *scene* is the plain data from which the browser draws a position.
"""

from gomoku_lesson.widgets.board.play_view import play
from gomoku_lesson.widgets.board.replay_view import replay
from gomoku_lesson.widgets.explorers.clicks import explore_clicks
from gomoku_lesson.widgets.explorers.lines import (
    explore_layers,
    explore_lines,
    explore_wins,
)
from gomoku_lesson.widgets.explorers.loops import explore_loops
from gomoku_lesson.widgets.explorers.weights import explore_weights
from gomoku_lesson.widgets.game_window import GameWindow
from gomoku_lesson.widgets.picture_box import PictureBox

__all__ = [
    "GameWindow",
    "PictureBox",
    "explore_clicks",
    "explore_layers",
    "explore_lines",
    "explore_loops",
    "explore_weights",
    "explore_wins",
    "play",
    "replay",
]
