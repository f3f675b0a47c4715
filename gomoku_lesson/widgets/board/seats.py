"""Who plays a colour, and what the board says about a player function."""

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.players.asking import AnyPlayer, Reply
from gomoku_lesson.players.levels import LEVELS, level_choices

Choice = AnyPlayer | str | None  # a player function, a level's id, or None for a person


def player_for(choice: Choice) -> AnyPlayer | None:
    if isinstance(choice, str) and choice in LEVELS:
        return LEVELS[choice].make()
    if choice is None or callable(choice):
        return choice
    message = _(
        "{choice} cannot play. Give None for a person, a player function (its name, "
        "without brackets), or one of these levels: {levels}."
    )
    levels = level_choices()
    raise GomokuError(message.format(choice=brief_repr(choice), levels=levels))


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))[:40]


def remark_on(player: object, reply: Reply) -> str:
    if reply.point is None:
        message = _("The player “{name}” made no move.\n{reason}")
        return message.format(name=name_of(player), reason=reply.complaint)
    message = _(
        "The player “{name}” changed its copy of the game. It should only choose "
        "a point and return it."
    )
    return message.format(name=name_of(player)) if reply.changed_its_game else ""
