"""All that the pictures use of matplotlib and Pillow.

A browser fetches those apart from the course, and may fail to. The board and the
checks must still work then, so this is the only module that imports them.
"""

from typing import TYPE_CHECKING

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import _


def cannot_draw() -> GomokuError:
    return GomokuError(_("This picture needs matplotlib, which has not loaded."))


class _Missing:
    def __init__(self, *arguments: object, **named: object) -> None:
        raise cannot_draw()


try:
    from matplotlib import font_manager
    from matplotlib.axes import Axes
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.collections import EllipseCollection, LineCollection, PathCollection
    from matplotlib.colors import LinearSegmentedColormap, to_rgb
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontEntry
    from matplotlib.patches import Polygon, Rectangle
    from matplotlib.path import Path
    from matplotlib.text import Text
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import IdentityTransform
    from PIL import Image

    CAN_DRAW = True
except ImportError:
    CAN_DRAW = False

__all__ = [
    "Axes",
    "EllipseCollection",
    "Figure",
    "FigureCanvasAgg",
    "FontEntry",
    "IdentityTransform",
    "Image",
    "LineCollection",
    "LinearSegmentedColormap",
    "Path",
    "PathCollection",
    "Polygon",
    "Rectangle",
    "Text",
    "TextPath",
    "font_manager",
    "to_rgb",
]

if not CAN_DRAW and not TYPE_CHECKING:
    globals().update(dict.fromkeys(__all__, _Missing))
