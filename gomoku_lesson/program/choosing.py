"""Which function stands behind each name in `my`: the learner's, or a stand-in."""

import linecache
import math
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import PROGRAM, find_folder
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program import file
from gomoku_lesson.program.adapting import adapted
from gomoku_lesson.program.lifting.gathering import COLORS
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.program.views import Credits, print_note
from gomoku_lesson.source.statements import joined

Function = Callable[..., Any]
_SECONDS_BETWEEN_LOOKS = 0.2  # within one cell: a look at the disk costs many calls


@dataclass(frozen=True)
class Choice:
    function: Function
    is_stand_in: bool
    calls: set[str] = field(default_factory=set)  # the other exercises that it runs


class Chooser:
    """What this kernel knows. Everything that must outlast it is in the folder."""

    def __init__(self) -> None:
        self.kept: dict[str, Function] = {}  # the originals of what it has kept
        self._not_kept: dict[str, Function] = {}
        self._program = file.Program()
        self._choices: dict[str, Choice] = {}
        self._stamp: object = None
        self._is_reading = False
        self._next_look = 0.0
        self._checking: str | None = None
        self._used: set[str] = set()
        self._shell = get_ipython()
        if self._shell:
            self._shell.events.register("pre_run_cell", self._start_cell)
            self._shell.events.register("post_run_cell", self._end_cell)

    def use(self, name: str) -> Choice:
        """What `my.name` is now. The end of the cell will say whose it was."""
        if self._checking is None and time.monotonic() >= self._next_look:
            self.program()
        choice = self.choice(name)
        if self._checking is None:
            # What a board's computer does in the background belongs to no cell.
            if name not in self._used and _is_main_thread():
                self._used.add(name)
        elif name == self._checking or self._checking in choice.calls:
            message = _(
                "my.{name} leads back to {answer}, the very answer that you are "
                "writing. To make a function call itself, leave out the my."
            )
            raise GomokuError(message.format(name=name, answer=self._checking))
        return choice

    def choice(self, name: str) -> Choice:
        if (choice := self._choices.get(name)) is None:
            choice = self._choices[name] = self._choose(name)
        return choice

    def program(self, again: bool = False) -> file.Program:
        """The learner's file, read afresh if it has changed."""
        folder = find_folder()
        if (again or _stamp(folder) != self._stamp) and not self._is_reading:
            self._is_reading = True  # the file itself may use `my`
            try:
                self._program = file.refresh(folder) if folder else file.Program()
            finally:
                self._is_reading = False
            self._stamp, self._choices = _stamp(folder), {}
        if self._shell:
            self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return self._program

    def settle(self, names: set[str]) -> None:
        """For a timed player: get these ready now, and never look at the disk again."""
        self.program()
        self._next_look = math.inf
        for name in names & set(EXERCISES):
            self.choice(name)

    @contextmanager
    def checking(self, name: str) -> Iterator[None]:
        """The file is read beforehand, so that the answer is not blamed for it."""
        outer = self._checking
        if outer is None:
            self.program()
        self._checking = name
        try:
            yield
        finally:
            self._checking = outer

    def passed(self, name: str, answer: Function, arrays: bool, is_kept: bool) -> None:
        self.kept.pop(name, None)
        self._not_kept.pop(name, None)
        if is_kept:
            self.kept[name] = answer
        else:
            self._not_kept[name] = adapted(EXERCISES[name], answer, arrays)
        self._choices = {}

    def _choose(self, name: str) -> Choice:
        program = self._program
        if name in self._not_kept:
            return Choice(self._not_kept[name], is_stand_in=False)
        if program.has(name):
            function = adapted(EXERCISES[name], program.values[name])
            return Choice(function, program.is_stand_in(name), program.calls(name))
        function = adapted(EXERCISES[name], _compiled_stand_in(name))
        return Choice(function, True, stand_in(name).uses)

    def _start_cell(self, info: object = None) -> None:
        self._used, self._next_look = set(), 0.0

    def _end_cell(self, result: Any) -> None:
        named = _named_in(result.info.raw_cell) if result and result.success else set()
        if not (waiting := self._used | named):
            return
        program = self.program()
        used: set[str] = set()
        while waiting:
            used |= waiting
            waiting = {
                each for name in waiting for each in self.choice(name).calls
            } - used
        names = [name for name in exercise_cells() if name in used]
        courses = [name for name in names if self.choice(name).is_stand_in]
        yours = [name for name in names if name not in courses]
        notes = [program.trouble] if program.trouble else []
        # A print that they have written into the file itself is meant.
        unedited = [name for name in yours if not program.is_edited(name)]
        notes += [print_note(name) for name in unedited if program.prints(name)]
        display(Credits(yours, courses, notes))


class MyFunction:
    """`my.name`. Each call runs whichever function stands behind the name by then."""

    def __init__(self, name: str) -> None:
        self.__name__ = self.__qualname__ = name

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return chooser().use(self.__name__).function(*arguments, **named)

    @property
    def is_stand_in(self) -> bool:
        """True while the course's function does the job of the learner's."""
        chooser().program()
        return chooser().choice(self.__name__).is_stand_in

    def __repr__(self) -> str:
        text = _("the course's {name}") if self.is_stand_in else _("your {name}")
        return f"<{text.format(name=self.__name__)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A match's workers are other processes, which know nothing of this kernel.
        return _named, (chooser().choice(self.__name__).function, self.__name__)


@cache
def chooser() -> Chooser:
    return Chooser()


def _named_in(cell: str) -> set[str]:
    """Each my.name in a cell, as its callbacks run later. None if it has a check."""
    code = re.sub(r"#.*", "", cell)
    if re.search(r"\bcheck\(", code):
        return set()
    return set(re.findall(r"(?<!\w)my\.(\w+)", code)) & set(exercise_cells())


def _named(function: Function, name: str) -> Function:
    function.__name__ = name
    return function


def _compiled_stand_in(name: str) -> Function:
    piece = stand_in(name)
    source = joined(piece.statements)
    # A file name inside the package, so that it is never taken for the learner's code.
    path = str(Path(__file__).with_name(f"stand-in for {name}"))
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    values: dict[str, Any] = {
        **COLORS,
        **{each: MyFunction(each) for each in piece.uses},
    }
    exec(compile(source, path, "exec"), values)
    function: Function = values[name]
    return function


def _stamp(folder: Path | None) -> object:
    with suppress(OSError):
        if folder:
            found = (folder / PROGRAM).stat()
            return folder, found.st_mtime_ns, found.st_size
    return folder


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
