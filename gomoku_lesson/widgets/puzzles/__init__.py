"""Black to play and win, by clicking."""

from gomoku_lesson.widgets.puzzles.view import puzzles

__all__ = ["puzzles"]
