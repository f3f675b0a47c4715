"""The clickable board, the replay view and the explorers."""

from gomoku_lesson.widgets.board.play_view import play
from gomoku_lesson.widgets.board.replay_view import replay
from gomoku_lesson.widgets.explorers import (
    explore_lines,
    explore_loops,
    explore_weights,
)
from gomoku_lesson.widgets.picture_box import PictureBox

__all__ = [
    "PictureBox",
    "explore_lines",
    "explore_loops",
    "explore_weights",
    "play",
    "replay",
]
