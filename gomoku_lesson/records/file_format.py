"""What a file format is, and what the readers of all formats share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from unicodedata import normalize

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import Shape, opponent, to_point
from gomoku_lesson.core.rules import RULES, Rule, as_rule
from gomoku_lesson.language import _, shortened
from gomoku_lesson.records.record import Record, RecordError

USUAL_SIDES = (15, 19, 20, 26)
UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff]")


@dataclass(frozen=True)
class Format:
    label: str  # in English, marked with N_
    recognises: Callable[[str], bool]  # by the contents, as files are often misnamed
    read: Callable[[str, "Reading"], Iterator[Record]]
    write: Callable[[list[Record]], str]
    # What it could not hold of a game: these are the keys of writing.LOSSES.
    cannot_hold: tuple[str, ...] = ()
    encoding: str = "utf-8"  # for text that is not plain ASCII


@dataclass(frozen=True)
class ReadOnlyFormat:
    recognises: Callable[[str], bool]
    read: Callable[[str, "Reading"], Iterator[Record]]


@dataclass
class Reading:
    """What a reader knows of its file, and its notes for whoever opened it."""

    name: str
    size: Shape | None = None  # to use where the file states none
    notes: list[str] = field(default_factory=list)
    first_refusal: RecordError | None = None  # to raise if no game opens

    @contextmanager
    def one_game(self) -> Iterator[None]:
        """An error in here costs one game, not the whole collection."""
        try:
            yield
        except RecordError as error:
            self.leave_out(error)

    def leave_out(self, error: RecordError) -> None:
        self.first_refusal = self.first_refusal or error
        self.notes.append(_("{problem} That part was left out.").format(problem=error))

    def report_damage(self, record: Record, damage: list[tuple[int, str]]) -> None:
        """Each line and cause is a warning, unless no stone of the game is left."""
        for line, cause in sorted(damage):
            if not (record.moves or record.setup):
                raise self.error(line, cause)
            self.leave_out(self.error(line, cause))

    def cut_off(self, line: int) -> RecordError:
        cause = _("This game has no closing bracket. It may have been cut off.")
        return self.error(line, cause)

    def error(self, line: int, cause: str) -> RecordError:
        return RecordError(self._placed(line, cause))

    def unsupported(self, format: str) -> RecordError:
        cause = _("The {format} format cannot be opened. Save the game as SGF instead.")
        return self.error(1, cause.format(format=format))

    def note(self, line: int, remark: str) -> None:
        self.notes.append(self._placed(line, remark))

    def outside(self, line: int, text: str) -> None:
        cause = _(
            "{text} is outside any game. Is the file cut off, or a bracket wrong?"
        )
        self.leave_out(self.error(line, cause.format(text=quoted(text))))

    def unstated_size(self, line: int, sides_needed: Iterable[int]) -> Shape:
        """15x15, or the smallest usual board that holds the stones."""
        if self.size:
            return self.size
        needed = max(
            (side for side in sides_needed if side <= USUAL_SIDES[-1]), default=0
        )
        side = next(side for side in USUAL_SIDES if side >= needed)
        if side != USUAL_SIDES[0]:
            message = _(
                "No size is given and the stones do not fit 15x15, so {size} is used."
            )
            self.note(line, message.format(size=f"{side}x{side}"))
        return side, side

    def check(self, record: Record, line: int) -> None:
        """Refuse now, while the place is known, a game that could not even begin."""
        try:
            line_table(record.size, record.connect)
            as_rule(record.rule, record.connect)
            for point in record.setup:
                to_point(point, record.size)
        except GomokuError as error:
            raise self.error(line, str(error)) from None
        first, (rows, cols) = next(filter(None, record.moves), (0, 0)), record.size
        if not (record.setup or (0 <= first[0] < rows and 0 <= first[1] < cols)):
            cause = _(
                "This is not a game: the first move, {move}, is off the {size} board."
            )
            move = record.move_name(first)
            raise self.error(line, cause.format(move=move, size=f"{rows}x{cols}"))

    def skipped(self, line: int, text: str) -> None:
        self.note(line, _("{text} is not a move, and was skipped.").format(text=text))

    def _placed(self, line: int, text: str) -> str:
        return _("{name}, line {line}: {text}").format(
            name=self.name, line=line, text=text
        )


class LineCounter:
    """Positions only move forwards, so each line end is counted once."""

    def __init__(self, text: str) -> None:
        self._text, self._counted_to, self._line = text, 0, 1

    def at(self, position: int) -> int:
        self._line += self._text.count("\n", self._counted_to, position)
        self._counted_to = position
        return self._line


def follow_turns(record: Record, colors: Sequence[int | None]) -> None:
    """Keep each move's colour as the file gives it, even after a lost move."""
    if colors and colors[0] is not None:
        record.first_to_move = colors[0]
    out_of_turn = []
    to_move = record.first_to_move
    for index, color in enumerate(colors):
        if color in (to_move, None):
            to_move = opponent(to_move)
        else:
            out_of_turn.append(index)
    if out_of_turn:
        record.out_of_turn = frozenset(out_of_turn)


def quoted(text: str) -> str:
    """A piece of a file, short and harmless enough to go in a message."""
    return repr(shortened(text, 40))


def not_a_move(word: str) -> str:
    cause = _('{text} is not a move. A move is a letter and a number, such as "h8".')
    return cause.format(text=quoted(word))


def out_of_step(number: int | str) -> str:
    cause = _("The number {number} does not fit the moves before it. Is one missing?")
    return cause.format(number=number)


def rule_named(text: str) -> Rule | None:
    """The rule that the text names, by any of its spellings."""
    text = plain(text).lower()
    named = [
        rule
        for rule in RULES.values()
        if text in map(str, rule.gomocup_numbers)
        or re.search("|".join((rule, *rule.spellings)), text)
    ]
    # "standard renju" is renju, but "renju 无禁" says that nothing is forbidden.
    return min(
        named, key=lambda rule: (bool(rule.exact), not rule.restricted), default=None
    )


def plain(text: str) -> str:
    """With a Chinese keyboard's full-width characters made ordinary."""
    return normalize("NFKC", text).strip()
