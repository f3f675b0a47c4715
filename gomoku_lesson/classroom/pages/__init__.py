"""Pages that are one file each, and work offline and on paper.

A template extends pages/base.html. Whatever it prints is escaped, and `_()` and
`ngettext()` work in it as they do in Python. pages/board.html draws boards.
"""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gomoku_lesson.language import _, current_language, ngettext


def render(template: str, /, **values: object) -> bytes:
    """The page, in UTF-8. `template` is a path from the classroom folder."""
    page = _environment().get_template(template).render(values)
    return page.encode(errors="replace")  # A notebook can hold half a character.


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent.parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(_=_, ngettext=ngettext, language=current_language)
    return environment
