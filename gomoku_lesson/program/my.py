"""`my`: the learner's functions, by name."""

import os
from typing import Any

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.lessons.catalogue import EXERCISES, find
from gomoku_lesson.program.choosing import MyFunction, chooser
from gomoku_lesson.program.outline import Outline, outline


class NoSuchFunction(GomokuError, AttributeError):
    """`my` has only the functions of the exercises."""


class My:
    """my.is_win is your is_win once it has passed its check, and till then ours."""

    def __getattr__(self, name: str) -> MyFunction:
        if name not in EXERCISES:
            try:
                find(name)
            except GomokuError as error:
                raise NoSuchFunction(*error.args) from None
            message = _("{name} is not kept in your program. Call it without the my.")
            raise NoSuchFunction(message.format(name=name))
        return MyFunction(name)

    def show(self) -> Outline:
        """Make my_gomoku.py a whole game, and show what is in it and how to run it."""
        chooser().program(again=True, wants_game=True)
        return outline(chooser())

    def __reduce__(self) -> tuple[Any, ...]:
        # A match's workers are other processes, which know nothing of this kernel.
        return My, (), [chooser().in_kernel, os.getpid()]

    def __setstate__(self, state: list[Any]) -> None:
        in_kernel, process = state
        if process != os.getpid():
            chooser().in_kernel = in_kernel
            chooser().preload()

    def __dir__(self) -> list[str]:
        return [*EXERCISES, "show"]

    def __repr__(self) -> str:
        return "<my>"


my = My()
chooser()  # from now on, each cell that uses `my` says whose functions those are
