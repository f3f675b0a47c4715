"""What the explorers share: their layout, a board quick to redraw, and a stepper."""

import html
import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ipywidgets import HTML, Box, Image, IntSlider, Play, Widget, jslink

from gomoku_lesson.core.points import Shape
from gomoku_lesson.figures import Picture
from gomoku_lesson.figures.animation import Flipbook
from gomoku_lesson.figures.painting.library import Axes
from gomoku_lesson.language import _
from gomoku_lesson.widgets.controls import button, watched
from gomoku_lesson.widgets.picture_box import PictureBox

_STYLE = (Path(__file__).parent / "explorer.css").read_text(encoding="utf-8")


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
    style = HTML(f"<style>{_STYLE}</style>", layout={"display": "none"})
    box = PictureBox([style, part("frame", grid)], picture)
    box.add_class("gomoku-explorer")
    return box


class Stage:
    """A board that is quick to redraw, and its caption."""

    def __init__(self, shape: Shape) -> None:
        self._flipbook = Flipbook(shape)
        self._image, self._caption = Image(format="jpeg"), HTML()

    def show(self, paint: Callable[[Axes], None], text: str, markup: str = "") -> None:
        data = io.BytesIO()
        # JPEG is several times quicker to write than PNG, which a drag notices.
        self._flipbook.frame(paint).save(data, "jpeg", quality=92, subsampling=0)
        self._image.value = data.getvalue()
        # A line must not break inside a point such as (0, 4).
        text = re.sub(r", (?=\d+\))", ",&nbsp;", html.escape(text))
        # An Image widget takes no alt text, so the caption is announced instead.
        self._caption.value = f'{markup}<p role="status">{text}</p>'

    def with_controls(
        self, controls: Sequence[Widget], picture: Callable[[], Picture]
    ) -> PictureBox:
        return lay_out(self._image, controls, self._caption, picture)


class Stepper:
    """Back, Next, a play button and a slider, which call `show(step)`."""

    def __init__(self, show: Callable[[int], None]) -> None:
        self._show = show
        self._slider = watched(IntSlider(readout=False), show)
        self._player = Play(show_repeat=False)
        jslink((self._player, "value"), (self._slider, "value"))
        back = button(_("Back"), lambda: self._move(-1))
        forward = button(_("Next"), lambda: self._move(1))
        self.controls = [part("buttons", back, forward, self._player), self._slider]

    @property
    def step(self) -> int:
        return int(self._slider.value)

    def start(self, count: int) -> None:
        """Show the first of `count` steps."""
        self._player.playing = False
        self._player.interval = 200 if count > 100 else 600  # milliseconds
        if self.step == 0:
            self._show(0)
        self._slider.value = self._player.value = 0
        self._slider.max = self._player.max = count - 1

    def _move(self, steps: int) -> None:
        self._slider.value += steps
