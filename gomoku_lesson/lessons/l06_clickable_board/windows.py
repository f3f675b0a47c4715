"""A window with no screen, which a check clicks on as a player would."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.exercise import Board, Sketch, Trial, board_of
from gomoku_lesson.exercises.positions import CELLS
from gomoku_lesson.language import _

UNDO = -1  # among the numbers of the buttons that are clicked
# An answer from either language's lesson is right in both.
_ENGLISH = {"赢了": "wins", "走棋": "tomove", "和棋": "adraw", "悔棋": "undo"}


def read_words(text: Any) -> str:
    """In English, and without capitals, spaces or punctuation."""
    words = "".join(filter(str.isalnum, readers.word(text)))
    for chinese, english in _ENGLISH.items():
        words = words.replace(chinese, english)
    return words


@dataclass
class Screen:
    """What a window shows after some clicks. Only `meaning` is compared."""

    meaning: object
    text: str = field(compare=False)
    board: Board = field(compare=False, default_factory=list)


class Window:
    """Has the methods of widgets.GameWindow, and the clicks that a check will make."""

    def __init__(self, *clicks: int) -> None:
        self.clicks = clicks
        self._shape = (0, 0)
        self._click: Any = None
        self._buttons: dict[str, Any] = {}
        self._shown: tuple[list[Any], str] | None = None
        self._steps: list[str] = []

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Window)  # being used is no change to an argument

    def add_grid(self, rows: int, cols: int, click: Callable[[int], object]) -> None:
        self._shape, self._click = (rows, cols), click

    def add_button(self, name: str, press: Callable[[], object]) -> None:
        self._buttons[read_words(str(name))] = press

    def show(self, labels: Any, status: str) -> None:
        if not self._shape[0]:
            raise ValueError(_("Call window.add_grid before window.show."))
        found = list(labels) if readers.is_sequence(labels) else []
        if len(found) != (count := self._shape[0] * self._shape[1]):
            message = _(
                "window.show needs one list of {count} labels, then the status."
            )
            raise ValueError(message.format(count=count))
        self._shown = found, str(status)

    @property
    def labels(self) -> list[Any]:
        return self._shown[0] if self._shown else []

    @property
    def board(self) -> Board:
        cells, cols = [CELLS.get(str(each), 0) for each in self.labels], self._shape[1]
        return [cells[at : at + cols] for at in range(0, len(cells), cols or 1)]

    def press(self, index: int) -> None:
        self._steps.append(_("Undo") if index == UNDO else str(index))
        if index != UNDO and callable(self._click):
            self._click(index)
        elif index == UNDO and callable(undo := self._buttons.get("undo")):
            undo()

    def screen(self, summary: Callable[[list[Any]], object] = tuple) -> Screen:
        """`summary` picks what matters in the labels."""
        if not self._shown:
            return Screen(None, _("The window shows nothing."))
        if not callable(self._click):
            return Screen("no grid", _("The grid has no function to call."))
        if UNDO in self.clicks and not callable(self._buttons.get("undo")):
            return Screen("no undo", _('No "Undo" button has a function to call.'))
        labels, status = self._shown
        text = _('At the start: {black} X, {white} O, and "{status}"')
        if self._steps:
            text = _('After clicks on {steps}: {black} X, {white} O, and "{status}"')
        text = text.format(
            steps=", ".join(self._steps),
            black=labels.count("X"),
            white=labels.count("O"),
            status=status,
        )
        meaning = self._shape, summary(labels), read_words(status)
        return Screen(meaning, text, self.board)


def draw_screens(trial: Trial) -> list[Sketch]:
    screens = {_("Expected"): trial.expected.value, _("Yours"): trial.got.value}
    return [
        Sketch(screen.board or board_of(trial.case), f"[{whose}] {screen.text}")
        for whose, screen in screens.items()
        if screen
    ]
