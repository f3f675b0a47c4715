"""progress(): the table of lessons, with what is done and what comes next."""

import os
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from gomoku_lesson.editions.versions import newer_notice, newest_copy
from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import find_folder, last_lesson, memory
from gomoku_lesson.lessons.built import BuiltLesson, lessons_in
from gomoku_lesson.panels import PASSED, QUIET, WAITING, WRONG, code_block, panel
from gomoku_lesson.program.choosing import chooser
from gomoku_lesson.program.file import Program
from gomoku_lesson.program.views import trouble_panel

_SIGNS = {"passed": "●", "tried": "◐", "new": "○"}
_COLORS = {
    "passed": f"color:rgb({PASSED})",
    "tried": f"color:rgb({WRONG})",
    "new": QUIET,
}
_CELL = "padding:0.3em 0.5em;text-align:left;vertical-align:baseline"


@dataclass(frozen=True)
class LessonRow:
    lesson: BuiltLesson
    link: str
    main: dict[str, str]  # each exercise's state
    optional: dict[str, str]

    @property
    def to_do(self) -> list[str]:
        return [name for name, state in self.main.items() if state != "passed"]


@dataclass(frozen=True, repr=False)
class Progress:
    rows: list[LessonRow]
    next: LessonRow | None
    newer: str = ""
    trouble: str = ""

    @property
    def headline(self) -> str:
        total = sum(len(row.main) for row in self.rows)
        done = total - sum(len(row.to_do) for row in self.rows)
        text = _("{done} of {total} exercises done")
        return text.format(done=done, total=total)

    def __repr__(self) -> str:
        lines = [self.headline]
        for row in self.rows:
            optional = f" ({_signs(row.optional)})" if row.optional else ""
            lines.append(f"{row.lesson.title}  {_signs(row.main)}{optional}")
        if self.next:
            lines.append(_("Next: {lesson}").format(lesson=self.next.lesson.title))
        return "\n".join(filter(None, [*lines, self.newer, self.trouble]))

    def _repr_html_(self) -> str:
        heads = (_("Lesson"), _("Exercises"), _("Optional"))
        head = "".join(f'<th style="{_CELL}">{escape(each)}</th>' for each in heads)
        body = "".join(_row_html(row, row is self.next) for row in self.rows)
        key = _("● passed, ◐ tried, ○ not started. Run this cell again to update it.")
        words, _newline, code = self.newer.partition("\n")
        return (
            f'<div style="font-size:1.15em;margin:0.3em 0 0.6em">{self._next_html()}'
            f'<span style="{QUIET}">{escape(self.headline)}</span></div>'
            '<table style="margin:0;font-size:1em;table-layout:auto">'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
            f'<div style="margin:0.5em 0;{QUIET}">{escape(key)}</div>'
            + (panel(words, code_block(code) if code else "") if words else "")
            + (trouble_panel(self.trouble) if self.trouble else "")
        )

    def _next_html(self) -> str:
        if self.next is None:
            text = _("You have finished the course.")
            return f"<strong>{escape(text)}</strong>&emsp;"
        text = _("Next: {lesson}").format(lesson=self.next.lesson.title)
        return (
            f'<a href="{self.next.link}" style="display:inline-block;margin-right:1em;'
            "padding:0.4em 1em;border-radius:0.3em;font-weight:bold;color:white;"
            f'background-color:rgb(25,103,192)">{escape(text)} →</a>'
        )


def progress() -> Progress:
    """Show the lessons, which exercises you have done, and where to go on."""
    folder = find_folder()
    program = chooser().program()
    rows = [
        _row(lesson, folder, program)
        for lesson in lessons_in(folder)
        if lesson.exercises or lesson.question  # all but 00_play
    ]
    unfinished = [row for row in rows if row.to_do]
    # On from where they stopped, since a class may skip a lesson. Then what is left.
    stopped_at = (folder and last_lesson(folder)) or 0
    ahead = [row for row in unfinished if row.lesson.number >= stopped_at]
    following = next(iter(ahead + unfinished), None)
    if folder is None:
        return Progress(rows, following)
    return Progress(rows, following, newer_notice(folder), program.trouble)


def _row(lesson: BuiltLesson, folder: Path | None, program: Program) -> LessonRow:
    link = Path(lesson.file_name)
    if folder:
        link = Path(os.path.relpath(newest_copy(folder, lesson.file_name)))
    main: dict[str, str] = {}
    optional: dict[str, str] = {}
    for name, cell in lesson.exercises.items():
        states = (state for state in ("passed", "tried") if memory().get(state, name))
        state = "passed" if program.has_passed(name) else next(states, "new")
        (optional if cell.is_optional else main)[name] = state
    return LessonRow(lesson, quote(link.as_posix()), main, optional)


def _signs(states: dict[str, str]) -> str:
    return "".join(_SIGNS[state] for state in states.values())


def _row_html(row: LessonRow, is_next: bool) -> str:
    weight, title = "bold" if is_next else "normal", escape(row.lesson.title)
    cells = (
        f'<a href="{row.link}" style="font-weight:{weight}">{title}</a><br>'
        + escape(row.lesson.question),
        _dots(row.main),
        _dots(row.optional),
    )
    tint = f' style="background-color:rgba({WAITING},0.18)"' if is_next else ""
    inside = "".join(f'<td style="{_CELL}">{cell}</td>' for cell in cells)
    return f"<tr{tint}>{inside}</tr>"


def _dots(states: dict[str, str]) -> str:
    dots = "".join(
        f'<span title="{name}" style="{_COLORS[state]}">{_SIGNS[state]}</span>'
        for name, state in states.items()
    )
    count = f"{list(states.values()).count('passed')}/{len(states)}" if states else ""
    return f'<span style="white-space:nowrap">{count}&ensp;{dots}</span>'
