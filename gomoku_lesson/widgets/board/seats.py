"""Who plays a colour, and how a player function is asked for its move."""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point, point_name, to_point
from gomoku_lesson.language import _
from gomoku_lesson.players.levels import LEVELS, level_choices
from gomoku_lesson.widgets.learner_code import describe_error, name_of

Player = Callable[[Game], Any]
Choice = Player | str | None  # a player function, a level's id, or None for a person


@dataclass(frozen=True)
class Answer:
    """What came of asking a player: a legal point or None, and any complaint."""

    point: Point | None
    complaint: str = ""


def player_for(choice: Choice) -> Player | None:
    if isinstance(choice, str) and choice in LEVELS:
        return LEVELS[choice].make()
    if choice is None or callable(choice):
        return choice
    message = _(
        "{choice} cannot play. Give None for a person, a player function (its name, "
        "without brackets), or one of these levels: {levels}."
    )
    levels = level_choices()
    raise GomokuError(message.format(choice=reprlib.repr(choice), levels=levels))


def ask(player: Player, copy: Game) -> Answer:
    """Ask for a move in a copy of the game, which the player is free to spoil."""
    name, moves, free = name_of(player), copy.moves, copy.empty_points()
    size = copy.size
    try:
        reply = player(copy)
    except BaseException as error:  # even exit(): a learner's function may call it
        message = _("The player “{name}” raised an error.\n{error}")
        return Answer(None, message.format(name=name, error=describe_error(error)))
    try:
        point = to_point(reply, size)
    except GomokuError as error:
        message = _("The player “{name}” did not return a move. {error}")
        return Answer(None, message.format(name=name, error=error))
    if point not in free:
        message = _("The player “{name}” chose {point} {pair}, which holds a stone.")
        place = point_name(point, size)
        return Answer(None, message.format(name=name, point=place, pair=point))
    if copy.moves != moves:
        message = _(
            "The player “{name}” changed its copy of the game. It should only choose "
            "a point and return it."
        )
        return Answer(point, message.format(name=name))
    return Answer(point)
