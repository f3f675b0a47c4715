"""The "Watch this case" button of a failed check.

It is plain HTML, so a check makes no widget and records nothing. The course's
JupyterLab extension reveals it, and hands its key to widgets/watching/failed_case.py.
"""

import linecache
import zlib
from typing import TYPE_CHECKING

from gomoku_lesson.language import _

if TYPE_CHECKING:
    from gomoku_lesson.exercises.feedback.result import Failure

_MOST_KEPT = 50
failures: "dict[str, Failure]" = {}  # the latest that were shown, by key


def watch_button(failure: "Failure", message: str) -> str:
    # The same code and message give the same key, so a saved output does not change.
    code = getattr(failure.function, "__code__", None)
    source = linecache.getlines(code.co_filename) if code else []
    key = str(zlib.crc32(repr([message, source]).encode()))
    failures.pop(key, None)
    failures[key] = failure
    if len(failures) > _MOST_KEPT:
        del failures[next(iter(failures))]
    label = _("Watch this case")
    return (
        f'<button class="gomoku-watch-case" data-case="{key}" style="display:none">'
        f"{label}</button>"
    )
