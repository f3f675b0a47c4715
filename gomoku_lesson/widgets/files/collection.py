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

    games: Sequence[Game | Record]
    warnings: Sequence[str] = ()

    @classmethod
    def read(cls, reader: Callable[[], list[Record]]) -> "Collection":
        return cls(*_with_warnings(reader))

    def open(self, number: int) -> tuple[Game, Note]:
        """Game `number`, counted from 1, and what to say about it."""
        source, total = self.games[number - 1], len(self.games)
        lines, problems = [], list(self.warnings)
        if total > 1:
            place = _("Game {number} of {total}.")
            lines.append(place.format(number=number, total=total))
        if isinstance(source, Game):
            game = source
        else:
            game, more = _with_warnings(source.game)
            problems += more
            lines += _about(source, game)
        return game, Note("\n".join(problems + lines), is_problem=bool(problems))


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
    if record.claimed_winner and record.claimed_winner != game.winner:
        claim = _("The file says that {color} won. The board does not show that.")
        lines.append(claim.format(color=color_name(record.claimed_winner)))
    elif record.claimed_result:
        result = shortened(record.claimed_result, _LONGEST_NAME)
        lines.append(_("The file gives the result as {result}.").format(result=result))
    if record.comment:
        lines.append(shortened(record.comment, _LONGEST_COMMENT))
    return lines
