"""What went wrong in a call, in words, and at which of the learner's own lines."""

import linecache
import os
import traceback
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from types import FrameType
from typing import Any

from gomoku_lesson.language import N_, _, shortened

Stack = Iterable[tuple[FrameType, int]]  # frames and their lines, the outermost first

# Every kind of problem but an ordinary error, which speaks for itself.
WORDS = {
    "endless": N_(
        "The function was still running, so it was stopped. Look for a loop that "
        "never ends: does each turn of it get closer to stopping?"
    ),
    "slow": N_(
        "The function took too long, so it was stopped. Look for work that it does "
        "again and again, or does not need to do."
    ),
    "stuck": N_("The function waited for something that did not come in time."),
    "MemoryError": N_(
        "The function was filling the memory, so it was stopped. Look for a list "
        "that never stops growing."
    ),
    "RecursionError": N_(
        "The function keeps calling itself, and never reaches a case where it stops."
    ),
    "input": N_("The function calls input(). Everything it needs is in its arguments."),
    "SystemExit": N_(
        "The function tries to end the whole program. It only needs to end itself."
    ),
}
_LONGEST = 240  # characters
# `os` is frozen into Python, and on the site its folder is not that of `linecache`.
_STANDARD = [Path(module.__file__ or "").parent for module in (linecache, os)]
_LIBRARIES = tuple(
    os.path.normcase(folder) + os.sep
    for folder in (*_STANDARD, Path(__file__).parents[1])
)


@dataclass
class Problem:
    """Why a call did not return."""

    kind: str  # a key of WORDS, or the name of an exception
    text: str = ""  # the exception, as the last line of a traceback has it
    line_number: int | None = None  # the learner's last line, never a library's
    function: str = ""
    line: str = ""
    file: str = ""
    caller: "Problem | None" = None  # their last line in another cell or file
    # Of each of the learner's functions that an error passed through, outermost first.
    variables: list[dict[str, Any]] = field(default_factory=list, repr=False)

    @property
    def place(self) -> str:
        label = _("Line {number}, in {function}")
        return label.format(number=self.line_number, function=self.function)

    def describe(self) -> str:
        """What happened, then the learner's line that led to it."""
        words = _(WORDS[self.kind]) if self.kind in WORDS else ""
        where = f"{self.place}: {self.line}" if self.line_number else ""
        return "\n".join(filter(None, [words, self.text, where.removesuffix(": ")]))


def problem_at(kind: str, stack: Stack) -> Problem:
    stack = list(stack)
    own = [(frame.f_code, number) for frame, number in stack if is_learners(frame)]
    if not own:
        return Problem(kind)
    code, number = own[-1]
    named = [each.co_name for each, _number in own if each.co_name.isidentifier()]
    line = shortened(linecache.getline(code.co_filename, number or 0).strip(), _LONGEST)
    function = named[-1] if named else code.co_name
    outer = [at for at in stack if at[0].f_code.co_filename != code.co_filename]
    caller = problem_at(kind, outer)
    called_from = caller if caller.line_number else None
    return Problem(kind, "", number, function, line, code.co_filename, called_from)


def problem_from(error: BaseException) -> Problem:
    stack = list(traceback.walk_tb(error.__traceback__))
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    if kind == "RecursionError":
        stack = stack[:100]  # the last frames only show where the room ran out
    problem = problem_at(kind, stack)
    problem.text = kind
    with suppress(BaseException):  # even its __str__ may be the learner's
        problem.text = shortened(
            f"{kind}: {error}".removesuffix(": ").strip(), _LONGEST
        )
    if kind not in WORDS:
        problem.variables = [dict(f.f_locals) for f, _n in stack if is_learners(f)]
    return problem


def is_learners(frame: FrameType) -> bool:
    # A dataclass's methods are made from text, so their file name says nothing.
    filename = frame.f_code.co_filename
    if filename == "<string>":
        return not str(frame.f_globals.get("__name__")).startswith("gomoku_lesson.")
    return is_learners_file(filename)


@lru_cache(maxsize=4096)
def is_learners_file(filename: str) -> bool:
    """A cell or a file is theirs unless it is Python's, ours or an installed one."""
    path = os.path.normcase(filename)
    return "my_gomoku" in Path(path).name or not (
        path.startswith(("<frozen", *_LIBRARIES))
        or {"site-packages", "dist-packages"} & set(Path(path).parts)
    )
