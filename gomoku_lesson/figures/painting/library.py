"""Whether there is a matplotlib to draw with.

It is slow to load, the sandbox has none, and a browser may fail to fetch it. So it is
imported only where something is drawn, and without it a picture is its words alone.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib import import_module
from typing import TYPE_CHECKING, TypeAlias

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _

if TYPE_CHECKING:
    import matplotlib.axes

Axes: TypeAlias = "matplotlib.axes.Axes"
_may_load = ContextVar("may_load", default=True)


def can_draw() -> bool:
    if _may_load.get():
        with suppress(ImportError):
            import_module("matplotlib.axes")  # which imports Pillow
    return sys.modules.get("matplotlib.axes") is not None


@contextmanager
def not_worth_a_download() -> Iterator[None]:
    """In a browser, draw only if an earlier picture has loaded matplotlib."""
    before = _may_load.set(sys.platform != "emscripten")
    try:
        yield
    finally:
        _may_load.reset(before)


def cannot_draw() -> GomokuError:
    return GomokuError(_("This picture needs matplotlib, which has not loaded."))
