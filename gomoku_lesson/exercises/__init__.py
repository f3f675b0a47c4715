"""Try an answer, find its mistake, and say so. Nothing here knows a lesson."""

from importlib import import_module
from typing import Any


def __getattr__(name: str) -> Any:
    """The teacher's pages show `mistake_text` here, though it must know the lessons."""
    if name != "mistake_text":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module("gomoku_lesson.lessons.catalogue").mistake_text
