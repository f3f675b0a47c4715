"""The rules of the game, one class each, and how a game ends."""

from dataclasses import dataclass
from typing import Any, ClassVar

from gomoku_lesson.core import renju
from gomoku_lesson.core.errors import RuleError
from gomoku_lesson.core.lines import LineTable
from gomoku_lesson.core.points import (
    BLACK,
    DIRECTIONS,
    WHITE,
    Point,
    color_name,
    opponent,
)
from gomoku_lesson.core.scanning import Board, run_through
from gomoku_lesson.language import N_, _, brief_repr, choices

RULES: dict[str, "Rule"] = {}  # by name; each subclass of Rule adds itself


@dataclass(frozen=True)
class Outcome:
    """How a game ended."""

    winner: int | None  # None is a draw
    reason: str  # "five", "full", "passes", or the forbidden shape that the loser made
    line: tuple[Point, ...] | None = None
    forbidden_by: "Rule | None" = None

    def describe(self) -> str:
        if self.winner is None:
            if self.reason == "passes":
                return _("A draw: both players passed.")
            return _("A draw: the board is full.")
        if self.forbidden_by is None:
            return _("{color} wins.").format(color=color_name(self.winner))
        return _("{winner} wins: {loser} made {shape}, which {rule} forbids.").format(
            winner=color_name(self.winner),
            loser=color_name(opponent(self.winner)),
            shape=_(renju.FORBIDDEN_SHAPES[self.reason]),
            rule=self.forbidden_by.label.lower(),
        )


class Rule(str):
    """What wins and what is forbidden. A rule is also its name: rule == "renju"."""

    name: ClassVar[str]
    heading: ClassVar[str]  # these two in English, marked with N_
    sentence: ClassVar[str]
    exact: ClassVar[tuple[int, ...]] = ()  # the colours for which six is no win
    restricted: ClassVar[tuple[int, ...]] = ()  # the colours with forbidden points
    gomocup_numbers: ClassVar[tuple[int, ...]] = ()  # engines are sent the first
    spellings: ClassVar[tuple[str, ...]] = ()  # other patterns that name it in a file

    def __init_subclass__(cls) -> None:
        RULES[cls.name] = cls(cls.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return as_rule, (self.name,)

    @property
    def label(self) -> str:
        """Its name in the current language."""
        return _(self.heading)

    @property
    def explanation(self) -> str:
        """One sentence for someone who is choosing a rule."""
        return _(self.sentence)

    def check_connect(self, connect: int) -> None:
        """Raise RuleError if the rule makes no sense for this run length."""

    def why_forbidden(self, board: Board, point: Point, color: int) -> str | None:
        """The key in FORBIDDEN_SHAPES of what a restricted colour would make there.

        Only a stone that makes an overline, or two threes or fours, is sure to be
        asked about: the searcher and the board skip the rest.
        """
        return None

    def win_at(
        self, board: Board, point: Point, color: int, connect: int
    ) -> Outcome | None:
        """The win that a stone on the point is part of, if its run is accepted."""
        for step in DIRECTIONS.values():
            run = run_through(board, point, step, color)
            if len(run) == connect or (len(run) > connect and color not in self.exact):
                first = max(0, run.index(point) - connect + 1)
                return Outcome(color, "five", tuple(run[first : first + connect]))
        return None

    def live_lines(
        self, board: Board, lines: LineTable, unblocked: list[int], color: int
    ) -> list[int]:
        """Of the lines that hold no rival stone, those that would win once filled."""
        if color not in self.exact:
            return unblocked
        too_long = {
            k
            for (row, col), touched in lines.touching.items()
            if board[row][col] == color
            for k in touched
        }
        return [k for k in unblocked if k not in too_long]


class Freestyle(Rule):
    name = "freestyle"
    heading = N_("Freestyle")
    sentence = N_("Five or more in a row wins, and no point is forbidden.")
    gomocup_numbers = (0,)
    spellings = ("free", "fastgame", "无禁", "無禁")


class Standard(Rule):
    name = "standard"
    heading = N_("Standard")
    sentence = N_("Exactly five in a row wins; after six or more, play goes on.")
    exact = (BLACK, WHITE)
    gomocup_numbers = (1,)
    spellings = ("标准", "標準")


class Renju(Rule):
    name = "renju"
    heading = N_("Renju")
    sentence = N_(
        "Black must make exactly five, and loses by making a double three, "
        "a double four, or six or more in a row; White has no such limits."
    )
    exact = restricted = (BLACK,)
    gomocup_numbers = (4, 5)  # a bitmask, in which 1 is "exactly five"
    # Soosyrv and the next two are opening rules that only renju uses.
    spellings = (r"\brif\b", "soosyrv", "yamaguchi", "taraguchi", "[连連]珠", "有禁")

    def check_connect(self, connect: int) -> None:
        if connect != 5:
            message = _("Renju is defined only for five in a row: use connect=5.")
            raise RuleError(message)

    def why_forbidden(self, board: Board, point: Point, color: int) -> str | None:
        return renju.why_forbidden(board, point)


def as_rule(name: object, connect: int = 5) -> Rule:
    """The rule of that name, checked to suit the run length."""
    if not isinstance(name, str) or name not in RULES:
        known = choices({name: rule.label for name, rule in RULES.items()})
        message = _("There is no rule {rule}. Choose one of: {choices}.")
        raise RuleError(message.format(rule=brief_repr(name), choices=known))
    RULES[name].check_connect(connect)
    return RULES[name]
