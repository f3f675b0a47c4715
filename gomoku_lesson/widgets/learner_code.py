"""Words for a learner's function, and for what went wrong in it."""

import sysconfig
import traceback
from pathlib import Path

from gomoku_lesson.core.errors import GameOverError, GomokuError
from gomoku_lesson.language import _, shortened

_LONGEST = 300  # characters
_LIBRARY_FOLDERS = (
    str(Path(__file__).parent.parent),
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
)


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))[:40]


def describe_error(error: BaseException) -> str:
    """The error in a line, then the learner's own line that led to it."""
    summary = _brief(traceback.format_exception_only(error)[-1])
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARY_FOLDERS)]
    if not own:
        return summary
    place = _("Line {number}: {code}")
    code = _brief(own[-1].line or "")
    return f"{summary}\n{place.format(number=own[-1].lineno, code=code)}"


def explain(error: BaseException) -> str:
    """Why a hint, a review or an export failed."""
    if isinstance(error, GameOverError):  # a referee let the game go on past a win
        return _("That needs the built-in rules, and by them the game is already over.")
    return str(error) if isinstance(error, GomokuError) else describe_error(error)


def _brief(text: str) -> str:
    text = text.strip().encode(errors="replace").decode()  # JSON refuses half pairs
    return shortened(text, _LONGEST)
