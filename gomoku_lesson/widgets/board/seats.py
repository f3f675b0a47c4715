"""Who plays a colour, and what the board says about a player function."""

from collections.abc import Callable

from ipywidgets import Dropdown

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.points import BLACK, WHITE, color_name
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.players.asking import AnyPlayer, Reply
from gomoku_lesson.players.levels import LEVELS, level_choices
from gomoku_lesson.records import Record

SEAT_KEYS = {BLACK: "black", WHITE: "white"}  # in a record's extras
PERSON = "person"  # any other seat is a level's id, or a function such as "my_player()"
Choice = AnyPlayer | str | None  # a player function, a level's id, or None for a person


class SeatPicker(Dropdown):
    """Its value is the seat's name in a kept game: a person, a level or a function."""

    def __init__(
        self, color: int, choice: Choice, on_pick: Callable[[int, Choice], None]
    ) -> None:
        self._choices: dict[str, Choice] = {PERSON: None} | {n: n for n in LEVELS}
        seat = f"{name_of(choice)}()" if callable(choice) else choice or PERSON
        self._choices[seat] = choice
        options = [(seat_label(name), name) for name in self._choices]
        super().__init__(options=options, value=seat, description=color_name(color))
        self.observe(lambda change: on_pick(color, self._choices[self.value]), "value")

    def seat(self, name: str) -> bool:
        """Seat that player. If this board does not have it, seat a person: False."""
        self.value = name if name in self._choices else PERSON
        return name in self._choices


def seat_in(record: Record, color: int) -> str:
    return record.extras.get(SEAT_KEYS[color], PERSON)


def seat_label(seat: str) -> str:
    if seat == PERSON:
        return _("A person")
    return LEVELS[seat].label if seat in LEVELS else seat.removesuffix("()")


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
