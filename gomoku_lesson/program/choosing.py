"""Which function stands behind each name in `my`: the learner's, or a stand-in."""

import math
import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.exercises.runner.session import current_shell
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import PROGRAM, find_folder
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program import file
from gomoku_lesson.program.adapting import adapted
from gomoku_lesson.program.lifting.gathering import COLORS
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.program.views import Credits, outdated_note, print_note
from gomoku_lesson.source.statements import cache_lines, joined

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
        self.in_kernel: dict[str, Function] = {}  # what has passed outside a folder
        self._program = file.Program()
        self._choices: dict[str, Choice] = {}
        self._contents: object = None  # of the file, when it was last read
        self._stamp: object = None
        self._is_reading = False
        self._next_look = 0.0
        self._checking: str | None = None
        self._used: set[str] = set()
        self._shell = current_shell()
        if self._shell:
            self._shell.events.register("pre_run_cell", self._start_cell)
            self._shell.events.register("post_run_cell", self._end_cell)

    def use(self, name: str) -> Choice:
        """What `my.name` is now. The end of the cell will say whose it was."""
        if self._checking is None and self._may_have_changed():
            self.program()
        choice = self.choice(name)
        if self._checking is None:
            # What a board's computer does in the background belongs to no cell.
            if name not in self._used and _is_main_thread():
                self._used.add(name)
        elif name == self._checking or self._checking in self._reached({name}):
            message = _(
                "my.{name} leads back to {answer}, which is the answer that you are "
                "writing. To make a function call itself, leave out the my."
            )
            raise GomokuError(message.format(name=name, answer=self._checking))
        return choice

    def choice(self, name: str) -> Choice:
        """The function behind a name, by the file as it was last read."""
        if (choice := self._choices.get(name)) is None:
            choice = self._choices[name] = self._choose(name)
        return choice

    def program(self, again: bool = False, wants_game: bool = False) -> file.Program:
        """The learner's file, read afresh if it has changed."""
        folder = find_folder()
        if (again or _contents(folder) != self._contents) and not self._is_reading:
            self._is_reading = True  # the file itself may use `my`
            try:
                before = _contents(folder)
                self._program = (
                    file.read_program(folder, wants_game) if folder else file.Program()
                )
            finally:
                self._is_reading = False
            # If reading wrote to the file, or an editor did, it is read once more.
            self._contents, self._choices = before, {}
        self._stamp = _stamp()
        if self._shell:
            self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS
        return self._program

    def preload(self) -> None:
        """For a timed player: read the file and the lessons now, and never again."""
        self._choices = {}
        self.program()
        exercise_cells()
        self._next_look = math.inf

    @contextmanager
    def checking(self, name: str) -> Iterator[None]:
        """Wrap a check. The file is read first, so the answer is not blamed for it."""
        outer = self._checking
        if outer is None:
            self.program()
        self._checking = name
        try:
            yield
        finally:
            self._checking = outer

    def keep_in_kernel(self, name: str, answer: Function, arrays: bool) -> None:
        self.in_kernel[name] = adapted(EXERCISES[name], answer, arrays)
        self._choices = {}

    def _may_have_changed(self) -> bool:
        if self._shell or self._next_look:
            return time.monotonic() >= self._next_look
        return _stamp() != self._stamp  # a script has no cells

    def _choose(self, name: str) -> Choice:
        program, exercise = self._program, EXERCISES[name]
        if program.has(name):
            reads = program.reads(name)
            function = adapted(exercise, program.values[name], "to_arrays" in reads)
            calls = (reads & set(EXERCISES)) - {name}
            return Choice(function, program.is_stand_in(name), calls)
        if name in self.in_kernel and not find_folder():
            return Choice(self.in_kernel[name], is_stand_in=False)
        function = adapted(exercise, _compiled_stand_in(name))
        return Choice(function, True, stand_in(name).uses)

    def _reached(self, names: set[str]) -> set[str]:
        """These exercises, and all that they call."""
        found = list(names)
        for name in found:
            found += self.choice(name).calls - set(found)
        return set(found)

    def _start_cell(self, info: object = None) -> None:
        self._used, self._next_look = set(), 0.0

    def _end_cell(self, result: Any) -> None:
        named = _named_in(result.info.raw_cell) if result and result.success else set()
        if not self._used | named:
            return
        program = self.program()
        used = self._reached(self._used | named)
        names = [name for name in exercise_cells() if name in used]
        courses = [name for name in names if self.choice(name).is_stand_in]
        yours = [name for name in names if name not in courses]
        notes = [program.trouble] if program.trouble else []
        # A print that they have written into the file itself is meant.
        printing = [name for name in yours if "print" in program.reads(name)]
        notes += [print_note(name) for name in printing if not program.is_edited(name)]
        notes += [outdated_note(name) for name in yours if program.is_outdated(name)]
        from IPython.display import display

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
        chooser().program()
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
    cache_lines(source, path)
    values: dict[str, Any] = {
        **COLORS,
        **{each: MyFunction(each) for each in piece.uses},
    }
    exec(compile(source, path, "exec"), values)
    function: Function = values[name]
    return function


def _contents(folder: Path | None) -> object:
    """The file's bytes, and the age of each file that it names, such as its weights."""
    with suppress(OSError):
        if folder:
            data = (folder / PROGRAM).read_bytes()
            named = (p for p in folder.iterdir() if os.fsencode(p.name) in data)
            return folder, data, {p: p.stat().st_mtime_ns for p in named if p.suffix}
    return (folder,)


def _stamp() -> object:
    """Changes with the file. It is far cheaper than `_contents`, and than pathlib."""
    for path in (PROGRAM, f"../{PROGRAM}", "."):
        if os.access(path, os.F_OK):
            with suppress(OSError):
                found = os.stat(path)  # noqa: PTH116
                return found.st_ino, found.st_mtime_ns, found.st_size
    return None


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
