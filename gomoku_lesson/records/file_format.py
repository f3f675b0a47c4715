"""What a file format is, and what the readers of all formats share."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from unicodedata import normalize

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import Shape, to_point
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


@dataclass
class Reading:
    """What a reader knows of its file, and its notes for whoever opened it."""

    name: str
    size: Shape | None = None  # to use where the file states none
    notes: list[str] = field(default_factory=list)

    def error(self, line: int, cause: str) -> RecordError:
        return RecordError(self._placed(line, cause))

    def unsupported(self, format: str) -> RecordError:
        cause = _("The {format} format cannot be opened. Save the game as SGF instead.")
        return self.error(1, cause.format(format=format))

    def note(self, line: int, remark: str) -> None:
        self.notes.append(self._placed(line, remark))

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


def quoted(text: str) -> str:
    """A piece of a file, short and harmless enough to go in a message."""
    return repr(shortened(text, 40))


def rule_named(text: str) -> Rule | None:
    """No format has standard names for the rules, so each rule lists its spellings."""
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
