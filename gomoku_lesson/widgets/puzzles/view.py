"""puzzles(): a board to solve them on, beside the list to choose from."""

from dataclasses import replace
from functools import partial
from typing import Any

from ipywidgets import Box, Button, Dropdown, Widget

from gomoku_lesson.core.errors import OccupiedError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, EMPTY, WHITE
from gomoku_lesson.exercises.puzzles import collection
from gomoku_lesson.exercises.puzzles.attempt import PuzzleAttempt
from gomoku_lesson.exercises.puzzles.collection import GRADES, Puzzle
from gomoku_lesson.figures import Picture
from gomoku_lesson.language import _
from gomoku_lesson.widgets.controls import button, row, stack, watched
from gomoku_lesson.widgets.picture_box import PictureBox
from gomoku_lesson.widgets.puzzles import notes
from gomoku_lesson.widgets.surface.scene import (
    Note,
    Switches,
    announcement,
    grid_of,
    picture_of,
    scene_of,
)
from gomoku_lesson.widgets.surface.widget import Surface


def puzzles(grade: int | None = None, number: int | None = None) -> Widget:
    """Black to play and win. With no grade or number, go on where you left off."""
    return PuzzleView(collection.choose(grade, number))


class PuzzleView(PictureBox):
    def __init__(self, puzzle: Puzzle) -> None:
        self._attempt = PuzzleAttempt(puzzle)
        self._stamp = 0  # counts the positions shown, to tell a late click
        self._surface = Surface(grid=grid_of(self.game, "letters"))
        self._surface.on_msg(lambda _widget, message, _data: self._on_click(message))
        self._undo = button(_("Undo"), self._take_back)
        self._again = button(_("Try again"), lambda: self._open(self._attempt.puzzle))
        self._hint = button(_("Hint"), self._give_hint)
        self._next = button(_("Next unsolved"), self._open_next)
        self._grade = Dropdown(options=_grade_choices(), description=_("Grade"))
        self._is_listing = False
        watched(self._grade, self._open_grade)
        self._numbers = [
            button("", partial(self._open_number, each.number))
            for each in collection.in_grade(puzzle.grade)  # every grade has as many
        ]
        controls = stack(row(self._hint, self._undo, self._again), self._next)
        chooser = stack(self._grade, Box(self._numbers).add_class("gomoku-numbers"))
        parts = [
            controls.add_class("gomoku-controls"),
            chooser.add_class("gomoku-seats"),
        ]
        page = Box([self._surface, *parts]).add_class("gomoku-layout")
        super().__init__([page], self._draw)
        self.add_class("gomoku").add_class("gomoku-puzzles")
        self._show_position()

    @property
    def game(self) -> Game:
        """The position on the board."""
        return self._attempt.game

    def _text(self, picture: object) -> str:
        return f"{notes.subtitle(self._attempt)}\n{self.game!r}"

    def _draw(self) -> Picture:
        title = notes.headline(self._attempt)
        return picture_of(self.game, Switches(numbers=True), self._note, title)

    # ---- What the learner does

    def _on_click(self, message: dict[str, Any]) -> None:
        is_current = message["kind"] == "click" and message["stamp"] == self._stamp
        if not is_current or self.game.is_over:
            return
        try:
            self._attempt.play(tuple(message["point"]))
        except OccupiedError as error:
            # The position is the same, so its refutation or hint stays.
            text = f"{error}\n{self._note.text}"
            self._show(replace(self._note, text=text, is_problem=True))
            return
        self._attempt.puzzle.mark_opened()
        if self._attempt.is_solved:
            self._attempt.puzzle.mark_solved()
        self._show_position()

    def _take_back(self) -> None:
        self._attempt.undo()
        self._show_position()

    def _give_hint(self) -> None:
        if self._attempt.turns[-1].win:
            self._hints += 1
            self._say(notes.hint(self._attempt, self._hints))

    def _open(self, puzzle: Puzzle) -> None:
        self._attempt = PuzzleAttempt(puzzle)
        puzzle.mark_opened()
        self._show_position()

    def _open_next(self) -> None:
        if puzzle := collection.next_unsolved(self._attempt.puzzle):
            self._open(puzzle)

    def _open_grade(self, grade: int) -> None:
        if not self._is_listing:
            self._open(collection.choose(grade))

    def _open_number(self, number: int) -> None:
        self._open(collection.choose(self._attempt.puzzle.grade, number))

    # ---- What the learner sees

    def _show_position(self) -> None:
        attempt = self._attempt
        self._stamp += 1
        self._hints = 0
        self._say(notes.comment(attempt))
        self._hint.disabled = not attempt.turns[-1].win
        self._undo.disabled = self._again.disabled = not self.game.moves
        self._next.disabled = collection.next_unsolved(attempt.puzzle) is None
        _highlight(self._undo, attempt.is_lost)
        _highlight(self._next, attempt.is_solved)
        self._list_puzzles(attempt.puzzle)

    def _say(self, note: Note) -> None:
        self._note = note
        self._show(note)

    def _show(self, note: Note) -> None:
        attempt = self._attempt
        scene = scene_of(self.game, Switches(numbers=True), note)
        scene.update(
            status=notes.headline(attempt),
            status_color=WHITE if attempt.is_lost else BLACK,
            detail=notes.subtitle(attempt),
            ghost=EMPTY if self.game.is_over else BLACK,
            stamp=self._stamp,
        )
        scene["announcement"] = announcement(self.game, "letters", scene)
        self._surface.scene = scene

    def _list_puzzles(self, shown: Puzzle) -> None:
        self._is_listing = True  # new options move the choice, but open no grade
        self._grade.options, self._grade.value = _grade_choices(), shown.grade
        self._is_listing = False
        listed = collection.in_grade(shown.grade)
        for control, puzzle in zip(self._numbers, listed, strict=True):
            control.description = f"{puzzle.number}{' ✓' if puzzle.is_solved else ''}"
            control.button_style = "success" if puzzle.is_solved else ""
            mark = control.add_class if puzzle == shown else control.remove_class
            mark("gomoku-shown")


def _highlight(control: Button, is_next_step: bool) -> None:
    control.button_style = "primary" if is_next_step else ""


def _grade_choices() -> list[tuple[str, int]]:
    choices = []
    for number, grade in GRADES.items():
        solved = [puzzle.is_solved for puzzle in collection.in_grade(number)]
        label = f"{number} · {_(grade.title)} · {sum(solved)}/{len(solved)}"
        choices.append((label, number))
    return choices
