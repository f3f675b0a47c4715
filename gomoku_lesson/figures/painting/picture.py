"""A picture that shows itself in a notebook, with alt text, and saves to a file."""

import base64
import html
import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.figures.painting.fonts import use_chinese_font
from gomoku_lesson.figures.painting.library import Axes, can_draw, cannot_draw
from gomoku_lesson.figures.painting.style import PAPER
from gomoku_lesson.language import _
from gomoku_lesson.saving import save_as

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DPI = 150  # more pixels than are shown, to stay sharp on a projector
SHOWN_DPI = 96
GAP = 0.15  # inches between panels
# What JupyterLab shows of an output on a 1280x720 screen, in inches.
PAGE_WIDTH, PAGE_HEIGHT = 8.8, 5.4
_WIDEST_ROW = 1.3 * PAGE_WIDTH  # a browser shrinks a wider one until it is unreadable


@dataclass(frozen=True)
class Panel:
    """One part of a picture: its size in inches, and how to paint it."""

    width: float
    height: float
    paint: Callable[[Axes], None]


class Picture:
    """A matplotlib figure, and the words that stand for it where it is not seen."""

    def __init__(self, figure: "Figure", alt: str) -> None:
        self.figure = figure
        self.alt = alt
        self._panels: Sequence[Panel] = ()
        use_chinese_font(figure)

    def png(self) -> bytes:
        """The picture as a PNG with a palette, to keep notebooks light."""
        small = io.BytesIO()
        with warnings.catch_warnings():
            if use_chinese_font(self.figure):  # _html says so once, not per character
                warnings.filterwarnings("ignore", "Glyph .* missing from")
            full = self.render("png", DPI)
        from PIL import Image

        with Image.open(io.BytesIO(full)) as image:
            palette = image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
        palette.save(small, "png", optimize=True)
        return small.getvalue()

    def _html(self, png: str, width: int) -> str:
        tag = (
            f'<img alt="{html.escape(self.alt)}" width="{width}" '
            f'style="max-width:100%" src="data:image/png;base64,{png}">'
        )
        if undrawn := use_chinese_font(self.figure):
            note = _("No Chinese font was found for pictures. The boxes read: {texts}")
            note = html.escape(note.format(texts=" | ".join(undrawn)))
            tag += f'<p class="gomoku-no-font">{note}</p>'
        return tag

    def save(self, path: str | Path, overwrite: bool = False) -> None:
        """Write a .png or .svg file for slides and worksheets."""
        kind = Path(path).suffix.lower().removeprefix(".")
        if kind not in ("png", "svg"):
            message = _("Cannot save {path}: a picture's name ends in .png or .svg.")
            raise GomokuError(message.format(path=path))
        save_as(path, self.render(kind), overwrite)

    def render(self, kind: str, dpi: int = 2 * DPI) -> bytes:
        """The content of a "png" or "svg" file."""
        use_chinese_font(self.figure)  # for texts added to the figure since
        data = io.BytesIO()
        self.figure.savefig(data, format=kind, dpi=dpi)
        return data.getvalue()

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(
        self, **_options: object
    ) -> tuple[dict[str, str], dict[str, object]]:
        png = base64.b64encode(self.png()).decode("ascii")
        width = round(self.figure.get_figwidth() * SHOWN_DPI)
        # JupyterLab gives a bare PNG no alt text, and PDF export shows no <img> tag.
        data = {"image/png": png, "text/html": self._html(png, width)}
        return data, {"image/png": {"width": width, "alt": self.alt}}


class Undrawn(Picture):
    """A picture's words alone, where there is no matplotlib to draw it."""

    def __init__(self, alt: str, panels: Sequence[Panel] = ()) -> None:
        self.alt, self._panels = alt, panels

    @property
    def figure(self) -> "Figure":  # type: ignore[override]
        raise cannot_draw()

    def _repr_mimebundle_(
        self, **_options: object
    ) -> tuple[dict[str, str], dict[str, object]]:
        note, words = html.escape(str(cannot_draw())), html.escape(self.alt)
        return {"text/html": f'<p class="gomoku-undrawn"><i>{note}</i> {words}</p>'}, {}


def best_fit(count: int, width: float, height: float) -> tuple[int, float]:
    """How many equal tiles to put in a row so that they are largest on the page, and
    the inches that one unit of their width and height then takes."""

    def scale(per_row: int) -> float:
        across, down = per_row * width, ceil(count / per_row) * height
        return min(PAGE_WIDTH / across, PAGE_HEIGHT / down, 0.5)

    # Fewer rows read more easily, so a further row must gain more than a little.
    per_row = max(range(1, count + 1), key=lambda n: scale(n) * 0.9 ** ceil(count / n))
    return per_row, scale(per_row)


def compose(panels: Sequence[Panel], alt: str) -> Picture:
    """Paint the panels from left to right, in as many rows as they need."""
    if not can_draw():
        return Undrawn(alt, panels)
    from matplotlib.figure import Figure

    rows: list[list[Panel]] = [[]]
    for panel in panels:
        if rows[-1] and _width([*rows[-1], panel]) > _WIDEST_ROW:
            rows.append([])
        rows[-1].append(panel)
    heights = [max(panel.height for panel in row) for row in rows]
    width, height = max(map(_width, rows)), sum(heights) + GAP * (len(rows) - 1)
    figure = Figure(figsize=(width, height), facecolor=PAPER)
    bottom = height + GAP
    for row, row_height in zip(rows, heights, strict=True):
        left, bottom = 0.0, bottom - GAP - row_height
        for panel in row:
            corner = left / width, bottom / height
            ax = figure.add_axes((*corner, panel.width / width, panel.height / height))
            ax.set_axis_off()
            panel.paint(ax)
            left += panel.width + GAP
    picture = Picture(figure, alt)
    picture._panels = panels
    return picture


def _width(row: Sequence[Panel]) -> float:
    return sum(panel.width for panel in row) + GAP * (len(row) - 1)


def side_by_side(*pictures: Picture) -> Picture:
    """One picture made of several that the draw_ functions returned."""
    if not pictures or not all(getattr(p, "_panels", ()) for p in pictures):
        raise GomokuError(_("side_by_side needs pictures from the draw_ functions."))
    panels = [panel for picture in pictures for panel in picture._panels]
    return compose(panels, " | ".join(picture.alt for picture in pictures))
