"""The box that chooses who plays a colour."""

from collections.abc import Callable

from ipywidgets import Dropdown

from gomoku_lesson.core.points import color_name
from gomoku_lesson.players import LEVELS
from gomoku_lesson.widgets.board.seats import Choice, name_of
from gomoku_lesson.widgets.files.game_list import seat_label
from gomoku_lesson.widgets.files.recent import PERSON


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
