"""What check() returns. It shows itself in a notebook, and as text anywhere else."""

from base64 import b64encode
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from html import escape
from typing import Any

from gomoku_lesson.core.diagram import SYMBOLS
from gomoku_lesson.exercises.exercise import Sketch
from gomoku_lesson.exercises.feedback.watch_button import watch_button
from gomoku_lesson.language import _
from gomoku_lesson.panels import PASSED, WAITING, WRONG, panel, paragraph

_CODE = "font-family:var(--jp-code-font-family,monospace);white-space:pre-wrap"


@dataclass(frozen=True)
class Failure:
    """The case that a check shows, in a form that can be run again."""

    function: Callable[..., Any]
    arguments: Callable[[], dict[str, Any]]  # makes fresh copies, by name
    expected: Any  # what the worked answer returns
    expected_after: dict[str, Any]  # the arguments that it changes, as it leaves them
    expected_text: str = ""  # for a check that tries the result out: what it expected
    use: Callable[..., Any] | None = None  # makes the call, then calls its callbacks
    repaired: Callable[[], Any] | None = None  # makes a `use` that passes the case
    files: Collection[str] = ()  # if any are given, step over the code of all others


@dataclass(repr=False)
class Result:
    """The verdict on one answer. It is true when the answer passed."""

    exercise: str
    headline: str
    passed: bool = False
    attempted: bool = True
    arrays: bool = False  # it passed only when it was given numpy arrays
    mistakes: tuple[str, ...] = ()  # stable ids
    advice: list[str] = field(default_factory=list)
    facts: list[tuple[str, str]] = field(default_factory=list)
    sketches: list[Sketch] = field(default_factory=list)
    failure: Failure | None = None
    notes: list[str] = field(default_factory=list)  # where it is kept, or where help is

    @property
    def mistake(self) -> str | None:
        """The id of the first mistake found. None when the check cannot tell."""
        return self.mistakes[0] if self.mistakes else None

    @property
    def message(self) -> str:
        """Everything but the pictures, as plain text."""
        facts = [f"{label}: {text}" for label, text in self.facts]
        return "\n".join([self.headline, *self.advice, *facts, *self.notes])

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return "\n\n".join([self.message, *map(_diagram, self.sketches)])

    def _repr_mimebundle_(self, **_options: object) -> tuple[object, object]:
        # The JupyterLab extension saves the notebook when it sees a pass.
        return {}, {"gomoku_check": {"format": 1, "passed": self.passed}}

    def _repr_html_(self) -> str:
        color, sign = (WRONG, "✗") if self.attempted else (WAITING, "✎")
        if self.passed:
            color, sign = PASSED, "✓"
        words = "".join(paragraph(sentence) for sentence in self.advice)
        words += "".join(_fact(label, text) for label, text in self.facts)
        words += watch_button(self.failure, self.message) if self.failure else ""
        words += "".join(paragraph(sentence) for sentence in self.notes)
        pictures = "".join(_figure(sketch) for sketch in self.sketches)
        body = (
            '<div style="display:flex;flex-wrap:wrap;gap:0 1.2em">'
            f'<div style="flex:1 1 20em;min-width:0">{words}</div>'
            f'<div style="display:flex;flex-wrap:wrap;gap:0 1em">{pictures}</div></div>'
        )
        return panel(f"{sign} {self.headline}", body if words else "", color)


def _fact(label: str, text: str) -> str:
    # MathJax leaves <code> alone, so a learner's dollar signs stay dollar signs.
    return (
        f'<div style="margin:0.2em 0"><strong>{escape(label)}</strong>&ensp;<code '
        f'style="{_CODE};background-color:transparent;font-size:0.95em">'
        f"{escape(text)}</code></div>"
    )


def _figure(sketch: Sketch) -> str:
    # Imported late, so that marking a class never waits for matplotlib.
    from gomoku_lesson.figures import draw_board
    from gomoku_lesson.figures.painting.library import can_draw

    if not can_draw():
        return f"<pre>{escape(_diagram(sketch))}</pre>"
    side = max(len(sketch.board), len(sketch.board[0]))
    inches = min(4.0, 1.0 + 0.3 * side)
    picture = draw_board(
        sketch.board,
        labels="index",
        lines=sketch.lines,
        rings=sketch.rings,
        crosses=sketch.crosses,
        notes=sketch.notes,
        inches=inches,
    )
    source = "data:image/png;base64," + b64encode(picture.png()).decode("ascii")
    alt = f"{sketch.caption} {picture.alt}".strip()
    width = round(96 * inches * (len(sketch.board[0]) + 1) / (side + 1))
    return (
        f'<div style="margin-top:0.4em;width:{width}px;max-width:100%">'
        f'<img src="{source}" alt="{escape(alt)}" width="{width}" style="margin:0">'
        f'<div style="font-size:0.9em">{escape(sketch.caption)}</div></div>'
    )


def _diagram(sketch: Sketch) -> str:
    """The sketch as text: (.) is a ring, <.> a cross and [.] a point of a line."""
    marks = {point: "[{}]" for line in sketch.lines for point in line}
    marks |= dict.fromkeys(sketch.rings, "({})") | dict.fromkeys(sketch.crosses, "<{}>")
    header = "  " + "".join(f"{col:2} " for col in range(len(sketch.board[0])))
    lines = [sketch.caption or _("Board"), header]
    for row, cells in enumerate(sketch.board):
        drawn = (
            marks.get((row, col), " {} ").format(SYMBOLS[cell])
            for col, cell in enumerate(cells)
        )
        lines.append(f"{row:2}" + "".join(drawn))
    return "\n".join(line.rstrip() for line in lines)
