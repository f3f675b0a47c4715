"""Games from files, with everything that the reader had to say about them."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import color_name
from gomoku_lesson.language import _, shortened
from gomoku_lesson.records import Record, RecordWarning
from gomoku_lesson.widgets.surface.scene import Note

T = TypeVar("T")
_LONGEST_NAME, _LONGEST_COMMENT = 60, 500  # characters


@dataclass(frozen=True)
class Collection:
    """One game or several, and the warnings from reading their file."""

    records: Sequence[Record]
    warnings: Sequence[str] = ()

    @classmethod
    def read(cls, reader: Callable[[], list[Record]]) -> "Collection":
        return cls(*_with_warnings(reader))

    def open(self, number: int) -> tuple[Record, Game, Note]:
        """Game `number`, counted from 1, and what to say about it."""
        record, total = self.records[number - 1], len(self.records)
        game, problems = _with_warnings(record.game)
        problems = [*self.warnings, *problems]
        lines = _about(record, game)
        if total > 1:
            place = _("Game {number} of {total}.")
            lines.insert(0, place.format(number=number, total=total))
        return record, game, Note("\n".join(problems + lines), bool(problems))


def ending_off_the_board(record: Record, game: Game) -> str:
    """In words, a result that stones cannot show: a resignation or a forfeit, say."""
    is_plain_win = (record.claimed_result or "").upper() in ("B+", "W+")
    return "" if game.is_over or is_plain_win else record.describe_result()


def _with_warnings(action: Callable[[], T]) -> tuple[T, list[str]]:
    # A warning from a widget's callback is shown nowhere, so the board must say it.
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RecordWarning)
        result = action()
    return result, [str(w.message) for w in caught if w.category is RecordWarning]


def _about(record: Record, game: Game) -> list[str]:
    lines = []
    if record.black or record.white:
        black, white = (
            shortened(n, _LONGEST_NAME) for n in (record.black, record.white)
        )
        players = _("Black: {black}. White: {white}.")
        lines.append(players.format(black=black or "?", white=white or "?"))
    if ending := ending_off_the_board(record, game):
        lines.append(ending)
    elif record.claimed_winner and record.claimed_winner != game.winner:
        claim = _("The file says that {color} won. The board does not show that.")
        lines.append(claim.format(color=color_name(record.claimed_winner)))
    elif lines and game.outcome:
        lines.append(game.outcome.describe())
    if record.comment:
        lines.append(shortened(record.comment, _LONGEST_COMMENT))
    return lines
