"""A board with ipywidgets controls and a caption beside it."""

from collections.abc import Callable, Sequence

from ipywidgets import Box, Widget

from gomoku_lesson.figures import Picture
from gomoku_lesson.widgets.picture_box import PictureBox


def part(name: str, *children: Widget) -> Box:
    """A box that explorer.css knows by its name."""
    return Box(children).add_class(f"explorer-{name}")


def lay_out(
    board: Widget,
    controls: Sequence[Widget],
    caption: Widget,
    picture: Callable[[], Picture],
) -> PictureBox:
    grid = part(
        "grid",
        board.add_class("explorer-board"),
        part("controls", *controls),
        caption.add_class("explorer-caption"),
    )
    box = PictureBox([part("frame", grid)], picture)
    box.add_class("gomoku-explorer")
    return box
