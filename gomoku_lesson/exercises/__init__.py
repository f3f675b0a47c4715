"""Checks that name the learner's mistake, hints, and the program that answers build."""

from gomoku_lesson.exercises.catalogue import mistake_text
from gomoku_lesson.exercises.checking import check
from gomoku_lesson.exercises.hints import hint, starter
from gomoku_lesson.exercises.program.my import my
from gomoku_lesson.exercises.program.progress import progress

__all__ = ["check", "hint", "mistake_text", "my", "progress", "starter"]
