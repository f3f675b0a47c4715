"""Small displays that show as HTML in a notebook, and as text anywhere else."""

from dataclasses import dataclass
from html import escape

from gomoku_lesson.language import _
from gomoku_lesson.panels import QUIET, code_block, panel, paragraph


@dataclass(frozen=True, repr=False)
class Help:
    """A headline and some sentences, which may lead up to some code."""

    headline: str
    lines: list[str]
    code: str = ""

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.headline, *self.lines, self.code]))

    def _repr_html_(self) -> str:
        words = "".join(map(paragraph, self.lines))
        return panel(
            self.headline, words + (code_block(self.code) if self.code else "")
        )


@dataclass(frozen=True, repr=False)
class Credits:
    """The line under a cell that says whose functions it ran."""

    yours: list[str]
    courses: list[str]
    notes: list[str]

    @property
    def line(self) -> str:
        if not self.courses:
            text = _("Using your {yours}.")
        elif not self.yours:
            text = _("Using the course's {courses}, standing in for yours.")
        else:
            text = _("Using your {yours}, and the course's {courses}.")
        return text.format(yours=listed(self.yours), courses=listed(self.courses))

    def __repr__(self) -> str:
        return "\n".join([self.line, *self.notes])

    def _repr_html_(self) -> str:
        line = f'<div style="{QUIET}">{escape(self.line)}</div>'
        return line + "".join(map(trouble_panel, self.notes))


def print_note(name: str) -> str:
    """A warning about a print left in an answer, which the check did not show."""
    return _(
        "Your {name} has a print in it, and later lessons may call it thousands of "
        "times. Take the print out, and run that exercise's cell again."
    ).format(name=name)


def outdated_note(name: str) -> str:
    return _(
        "my_gomoku.py has an earlier {name} than the one that passed last, and that is "
        "what runs. For the later one, run that exercise's cell again."
    ).format(name=name)


def listed(names: list[str]) -> str:
    return _(", ").join(names)


def trouble_panel(trouble: str) -> str:
    return panel("", paragraph(trouble))
