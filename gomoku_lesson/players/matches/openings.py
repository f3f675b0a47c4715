"""Where games start. Without openings, two players would repeat one game."""

import os
import random
from collections.abc import Iterable
from numbers import Integral

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.language import _
from gomoku_lesson.saving import typed_path
from gomoku_lesson.system_errors import explained
from gomoku_lesson.text import decode

Opening = str | Iterable[Point | str] | Game

MAX_OPENINGS = 10_000
STONES = 4
REACH = 3  # how far from the centre a generated stone may lie


def starting_games(
    openings: int | Iterable[Opening], empty: Game, seed: int
) -> list[Game]:
    """One game per opening, on the board and under the rule of `empty`."""
    if isinstance(openings, Integral):
        _check_count(int(openings))
        return _random_openings(int(openings), empty, random.Random(seed))
    if isinstance(openings, str | Game):
        openings = [openings]
    if not isinstance(openings, Iterable):
        raise GomokuError(
            _('openings must be a whole number, or a list such as ["h8 i9"].')
        )
    games = [
        _given_opening(opening, number, empty)
        for number, opening in enumerate(openings, 1)
    ]
    _check_count(len(games))
    return games


def read_openings(path: str | os.PathLike[str]) -> list[str]:
    """The openings in a text file, one a line. `#` starts a comment."""
    with explained(_("Cannot open {name}: {reason}."), path):
        text = decode(typed_path(path).read_bytes()) or ""
    lines = (line.partition("#")[0].strip() for line in text.splitlines())
    return [line for line in lines if line]


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_OPENINGS:
        message = _("A match needs from 1 to {most} openings, not {count}.")
        raise GomokuError(message.format(most=MAX_OPENINGS, count=count))


def _given_opening(opening: Opening, number: int, empty: Game) -> Game:
    try:
        if isinstance(opening, Game):
            game = opening.copy()
            game.referee = None
        else:
            game = Game.from_moves(
                opening, size=empty.size, connect=empty.connect, rule=empty.rule
            )
    except (GomokuError, TypeError) as error:
        message = _("Opening {number} cannot be played: {reason}")
        raise GomokuError(message.format(number=number, reason=error)) from None
    if game.is_over:
        raise GomokuError(
            _("Opening {number} is a finished game.").format(number=number)
        )
    return game


def _random_openings(count: int, empty: Game, chance: random.Random) -> list[Game]:
    rows, cols = empty.size
    middle = [
        (row, col)
        for row, col in empty.empty_points()
        if abs(row - rows // 2) <= REACH and abs(col - cols // 2) <= REACH
    ]
    stones = min(STONES, empty.connect - 1)  # too few to decide a game with a short run
    games = [empty.copy() for _number in range(count)]
    for game in games:
        for point in chance.sample(middle, stones):
            game.play(point)
    return games
