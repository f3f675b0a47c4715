"""What an exercise is made of: a worked answer, cases, known mistakes and hints."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import Any

from gomoku_lesson.core.points import EMPTY, Point
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.worked_answer import Edits, WorkedAnswer
from gomoku_lesson.running import Problem

Board = list[list[int]]
Case = dict[str, Any]  # the arguments of one call, by name
# An answer may take these as lists or as numpy arrays.
ARRAY_ARGUMENTS = ("board", "scores", "counts", "mine", "theirs", "cells", "wins")
RANDOM_CASES = 24
Function = Callable[..., Any]


class RandomCase(Case):
    """A case that was made by dice."""

    rolls: list[int]


@dataclass(frozen=True)
class Mistake:
    """A misunderstanding: a stable id, and a sentence that does not give the answer.

    Each method gives the mistake with more `versions`: wrong programs that make it.
    """

    id: str
    text: str
    versions: tuple[Edits | Function, ...] = field(default=(), compare=False)

    def edit(self, old: str, *new: str) -> "Mistake":
        """The worked answer with `old` replaced. Each `new` makes one version."""
        return self._with(*(((old, each),) for each in new))

    def edit_all(self, edits: dict[str, str]) -> "Mistake":
        """One version that needs several edits."""
        return self._with(tuple(edits.items()))

    def starting_with(self, *lines: str) -> "Mistake":
        """The worked answer after one more line, such as "connect = 5"."""
        return self.edit("", *lines)

    def written_as(self, function: Function) -> "Mistake":
        """A whole wrong function, where an edit would be awkward."""
        return self._with(function)

    def _with(self, *versions: Edits | Function) -> "Mistake":
        return replace(self, versions=(*self.versions, *versions))


@dataclass
class Observation:
    """What one call did."""

    value: Any = None  # what it returned, in a form that can be compared
    returned: Any = None  # what it returned, untouched
    after: Case = field(default_factory=dict)  # the arguments it is meant to change
    altered: Case = field(default_factory=dict)  # those it should have left alone
    unreadable: bool = False
    printed: str = ""
    steps: int = 0  # its calls and the turns of its loops, if they were counted
    seconds: float = 0  # of the processor's time, if it came to an end
    problem: Problem | None = None
    failed_in: str = ""  # the function that raised a TypeError, even if it is ours

    def same_as(self, other: "Observation") -> bool:
        if self.problem and other.problem:
            return self.problem.kind == other.problem.kind
        if self.problem or other.problem or self.unreadable or other.unreadable:
            return False
        return bool(self.value == other.value and self.after == other.after)


@dataclass
class Trial:
    """One case, with what should have happened and what did."""

    case: Case
    expected: Observation
    got: Observation
    arrays: bool = False  # the form in which the arguments were given

    @cached_property
    def agrees(self) -> bool:
        return self.got.same_as(self.expected)

    @property
    def passed(self) -> bool:
        return self.agrees and not self.got.altered


@dataclass
class Sketch:
    """A board to draw, with a caption that is translated already."""

    board: Board
    caption: str = ""
    rings: Sequence[Point] = ()
    crosses: Sequence[Point] = ()
    lines: Sequence[Sequence[Point]] = ()
    notes: dict[Point, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Exercise:
    """Everything about one exercise. docs/contributor/checks.md explains it."""

    id: str
    _: KW_ONLY
    cases: Callable[[], Iterable[Sequence[Any]]]
    read: Callable[[Any], Any]  # makes answers that mean the same compare equal
    mistakes: Sequence[Mistake]
    hints: Sequence[str]
    random_case: Callable[[Dice], Sequence[Any]] | None = None
    clues: Callable[[], Iterable[Sequence[Any]]] = list  # only to tell mistakes apart
    changes: Sequence[str] = ()  # the arguments that the answer is meant to change
    probe: Callable[..., Any] | None = None  # tries out what `read` gave
    has_callbacks: bool = False  # the probe calls them, so `watch` runs it too
    detect: Callable[[list[Trial]], list[Mistake]] | None = None  # beyond versions
    describe: Callable[[Observation], str] | None = None
    sketch: Callable[[Trial], list[Sketch]] | None = None
    # Labelled texts to show in place of a case, whether the answer passes or not.
    report: Callable[[Observation], list[tuple[str, str]]] | None = None
    # The catalogue gives these. A teacher's exercise has a function, and no text.
    lesson: int = 0
    answer: Callable[[], WorkedAnswer | Function] | None = None
    earlier: Callable[[str], WorkedAnswer | None] = lambda _name: None  # by its id

    @cached_property
    def reference(self) -> Function:
        """The right answer, with which a learner's is compared."""
        return self.function_with(())

    @cached_property
    def starter(self) -> Function | None:
        """The code that the learner is given, if the exercise is to find its bug."""
        answer = self.answer and self.answer()
        return answer.find_the_bug() if isinstance(answer, WorkedAnswer) else None

    @property
    def worked_texts(self) -> tuple[str, ...]:
        """The code of the worked answer, then that of each answer that it calls."""
        answer = self.answer and self.answer()
        return answer.texts if isinstance(answer, WorkedAnswer) else ()

    def function_with(self, version: Edits | Function) -> Function:
        """One version of a mistake, ready to call."""
        if callable(version):
            return version
        assert self.answer, "only an exercise from the catalogue has its answer"
        answer = self.answer()
        return answer.function(version) if isinstance(answer, WorkedAnswer) else answer

    @cached_property
    def parameters(self) -> list[str]:
        """Those that a check passes. One with a default value is the answer's own."""
        every = inspect.signature(self.reference).parameters.values()
        return [each.name for each in every if each.default is each.empty]

    @cached_property
    def array_arguments(self) -> list[str]:
        """Those that an answer may take as numpy arrays, or with arrays in them."""
        case = self.smallest_first[0]
        return [name for name in case if could_be_array(name, case[name])]

    @cached_property
    def smallest_first(self) -> list[Case]:
        """The chosen cases, and then the random ones."""
        seeds = range(RANDOM_CASES if self.random_case else 0)
        chosen = [self.named(arguments) for arguments in self.cases()]
        rolled = [self.rolled(Dice(seed)) for seed in seeds]
        return [*sorted(chosen, key=size_of), *sorted(rolled, key=size_of)]

    def named(self, arguments: Sequence[Any]) -> Case:
        return dict(zip(self.parameters, arguments, strict=True))

    def rolled(self, dice: Dice) -> RandomCase:
        assert self.random_case, "only an exercise with random cases is rolled"
        case = RandomCase(self.named(self.random_case(dice)))
        case.rolls = dice.rolls
        return case


def could_be_array(name: str, value: Any) -> bool:
    return name == "state" or (name in ARRAY_ARGUMENTS and isinstance(value, list))


def empty_board(rows: int, cols: int) -> Board:
    return [[EMPTY] * cols for _row in range(rows)]


def board_of(case: Case) -> Board:
    """The board that a case is about, going by its arguments' names. [] if none."""
    match case:
        case {"board": board} | {"state": {"board": board}}:
            return list(board)
        case {"game": game}:
            return list(game.board.tolist())
        case {"wins": wins}:
            return empty_board(len(wins), len(wins[0]))
        case {"rows": rows, "cols": cols}:
            return empty_board(rows, cols)
        case {"row": row, "cols": cols}:
            return empty_board(row + 1, cols)
        case {"size": side} | {"rows": side}:
            return empty_board(side, side)
    return []


def size_of(case: Case) -> tuple[int, int]:
    """How many points and how many stones the case has."""
    cells = [cell for row in board_of(case) for cell in row]
    return len(cells), len(cells) - cells.count(EMPTY) + len(case.get("moves", ()))
