"""The clickable board and the replay view."""

from gomoku_lesson.widgets.play_view import play
from gomoku_lesson.widgets.replay_view import replay

__all__ = ["play", "replay"]
