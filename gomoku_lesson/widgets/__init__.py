"""The clickable board, the replay view and the explorers."""

from gomoku_lesson.widgets.explorers import (
    explore_lines,
    explore_loops,
    explore_weights,
)
from gomoku_lesson.widgets.fallback import PictureBox
from gomoku_lesson.widgets.play_view import play
from gomoku_lesson.widgets.replay_view import replay

__all__ = [
    "PictureBox",
    "explore_lines",
    "explore_loops",
    "explore_weights",
    "play",
    "replay",
]
