"""Checks that name the learner's mistake, and hints that come one at a time."""

from gomoku_lesson.exercises.catalogue import mistake_text
from gomoku_lesson.exercises.checking import check
from gomoku_lesson.exercises.hints import hint

__all__ = ["check", "hint", "mistake_text"]
