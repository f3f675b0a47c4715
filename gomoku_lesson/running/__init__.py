"""Call someone else's function under limits, stop it, and say what went wrong."""

from gomoku_lesson.running.calls import Attempt, call
from gomoku_lesson.running.monitor import Limits
from gomoku_lesson.running.problems import Problem

__all__ = ["Attempt", "Limits", "Problem", "call"]
