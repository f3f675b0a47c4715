"""my.show(): how much of the game the learner wrote, and how to run it."""

import shlex
import sys
from dataclasses import dataclass
from html import escape

from gomoku_lesson.language import _
from gomoku_lesson.learner_folder import PROGRAM, find_folder
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.panels import PASSED, QUIET, code_block, panel, paragraph
from gomoku_lesson.program.authorship import authorship
from gomoku_lesson.program.choosing import Chooser
from gomoku_lesson.program.layout import game_exercises, lesson_label
from gomoku_lesson.program.stand_ins import stand_in

Step = tuple[str, str]  # a sentence, and what to type


@dataclass(frozen=True, repr=False)
class Outline:
    headline: str
    rows: dict[str, dict[str, int | None]]  # by lesson: their lines, or None for ours
    steps: list[Step]

    def __repr__(self) -> str:
        lines = [self.headline]
        for lesson, pieces in self.rows.items():
            names = ", ".join(_labelled(*piece) for piece in pieces.items())
            lines.append(f"{lesson}: {names}")
        return "\n".join(filter(None, [*lines, *(t for s in self.steps for t in s)]))

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<div style="white-space:nowrap;{QUIET}">{escape(lesson)}</div>'
            f"<div>{' '.join(_chip(*piece) for piece in pieces.items())}</div>"
            for lesson, pieces in self.rows.items()
        )
        grid = (
            '<div style="display:grid;grid-template-columns:auto 1fr;gap:0.2em 1em;'
            f'margin:0.6em 0;font-size:0.9em;align-items:baseline">{rows}</div>'
        )
        steps = "".join(
            paragraph(words) + (code_block(code) if code else "")
            for words, code in self.steps
        )
        return panel(self.headline, grid + steps)


def outline(chooser: Chooser) -> Outline:
    count = authorship(chooser.program().draft.statements)
    headline = _("You wrote {yours} of the {total} lines of code that your game runs.")
    headline = headline.format(yours=sum(count.yours.values()), total=count.total)
    steps = _steps(chooser)
    called = list(count.yours)
    if "computer_game" in called:
        note = _("Starter lines and the two windows count as the course's.")
        steps.insert(0, (note, ""))
    else:  # there is no file, or it has no game
        headline = _("The game is made of these functions.")
        called = game_exercises(stand_in)
    rows: dict[str, dict[str, int | None]] = {}
    for name in (each for each in exercise_cells() if each in called):
        lines = None if chooser.choice(name).is_stand_in else count.yours.get(name, 0)
        rows.setdefault(lesson_label(name), {})[name] = lines
    return Outline(headline, rows, steps)


def _steps(chooser: Chooser) -> list[Step]:
    program, folder = chooser.program(), find_folder()
    if folder is None:
        words = _(
            "In a folder that the course has handed out, these pieces are written to "
            "my_gomoku.py, and this command starts the game:"
        )
        return [(words, f"python {PROGRAM}")]
    if not program.is_saved:
        return [(program.trouble or _("my_gomoku.py cannot be written just now."), "")]
    if sys.platform == "emscripten":  # A browser has no terminal.
        words = _(
            "It is all in my_gomoku.py, beside this lesson: open it and read it. To "
            "play against it, run this in a new cell:"
        )
        return [(words, f"%run {PROGRAM} terminal")]
    how = _(
        "It is all in my_gomoku.py, beside this lesson: open it and read it. To play "
        "against it, choose File > New > Terminal and type these two lines:"
    )
    other = _("If the terminal has no python, or misses a module, use this Python:")
    call = "& " if sys.platform == "win32" else ""  # PowerShell, Jupyter's choice there
    return [
        (how, f"cd {_quoted(str(folder))}\npython {PROGRAM}"),
        (other, f"{call}{_quoted(sys.executable)} {PROGRAM}"),
        (_("For a game in text, with no window:"), f"python {PROGRAM} terminal"),
    ]


def _quoted(path: str) -> str:
    if sys.platform == "win32":
        return "'" + path.replace("'", "''") + "'"
    return shlex.quote(path)


def _labelled(name: str, lines: int | None) -> str:
    if lines is None:
        return _("the course's {name}").format(name=name)
    return f"✓ {name} ({lines})" if lines else f"✓ {name}"


def _chip(name: str, lines: int | None) -> str:
    look = f"background-color:rgba({PASSED},0.22)" if lines is not None else QUIET
    return (
        '<span style="display:inline-block;margin:0.1em 0;padding:0 0.6em;'
        f'border-radius:1em;border:1px solid rgba(128,128,128,0.4);{look}">'
        f"{escape(_labelled(name, lines))}</span>"
    )
