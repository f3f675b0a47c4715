"""Whether there is a matplotlib to draw with.

The sandbox has none, and a browser may fail to fetch it. A picture is then its words
alone, so other modules import from matplotlib and Pillow only `if CAN_DRAW`.
"""

from typing import TypeAlias

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _

try:
    import matplotlib.axes  # which imports Pillow

    CAN_DRAW = True
except ImportError:
    CAN_DRAW = False

Axes: TypeAlias = "matplotlib.axes.Axes"


def cannot_draw() -> GomokuError:
    return GomokuError(_("This picture needs matplotlib, which has not loaded."))
