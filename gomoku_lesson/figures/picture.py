"""A picture that shows itself in a notebook, with alt text, and saves to a file."""

import base64
import html
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.figures.style import PAPER
from gomoku_lesson.language import _

DPI = 150  # more pixels than are shown, to stay sharp on a projector
SHOWN_DPI = 96
GAP = 0.15  # inches between panels


@dataclass(frozen=True)
class Panel:
    """One part of a picture: its size in inches, and how to paint it."""

    width: float
    height: float
    paint: Callable[[Axes], None]


class Picture:
    """A matplotlib figure, and the words that stand for it where it is not seen."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure = figure
        self.alt = alt
        self._panels: Sequence[Panel] = ()

    def png(self) -> bytes:
        """The picture as a PNG with a palette, to keep notebooks light."""
        small = io.BytesIO()
        with Image.open(io.BytesIO(self._render("png", DPI))) as image:
            palette = image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
        palette.save(small, "png", optimize=True)
        return small.getvalue()

    def html(self) -> str:
        """An <img> tag that holds the picture and its alt text."""
        png = base64.b64encode(self.png()).decode("ascii")
        width = round(self.figure.get_figwidth() * SHOWN_DPI)
        return (
            f'<img alt="{html.escape(self.alt)}" width="{width}" '
            f'style="max-width:100%" src="data:image/png;base64,{png}">'
        )

    def save(self, path: str | Path, overwrite: bool = False) -> None:
        """Write a .png or .svg file for slides and worksheets."""
        kind = Path(path).suffix.lower().removeprefix(".")
        if kind not in ("png", "svg"):
            message = _("Cannot save {path}: a picture's name ends in .png or .svg.")
            raise GomokuError(message.format(path=path))
        write_file(path, self._render(kind, 2 * DPI), overwrite)

    def _render(self, kind: str, dpi: int) -> bytes:
        data = io.BytesIO()
        self.figure.savefig(data, format=kind, dpi=dpi)
        return data.getvalue()

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(
        self, **_options: object
    ) -> tuple[dict[str, str], dict[str, object]]:
        # Not image/png: JupyterLab shows that with no alt text.
        return {"text/html": self.html()}, {}


def compose(panels: Sequence[Panel], alt: str) -> Picture:
    """Paint the panels from left to right."""
    width = sum(panel.width for panel in panels) + GAP * (len(panels) - 1)
    height = max(panel.height for panel in panels)
    figure = Figure(figsize=(width, height), facecolor=PAPER)
    left = 0.0
    for panel in panels:
        box = (left / width, 0, panel.width / width, panel.height / height)
        ax = figure.add_axes(box)
        ax.set_axis_off()
        panel.paint(ax)
        left += panel.width + GAP
    picture = Picture(figure, alt)
    picture._panels = panels
    return picture


def side_by_side(*pictures: Picture) -> Picture:
    """One picture made of several that the draw_ functions returned."""
    if not pictures or not all(getattr(p, "_panels", ()) for p in pictures):
        raise GomokuError(_("side_by_side needs pictures from the draw_ functions."))
    panels = [panel for picture in pictures for panel in picture._panels]
    return compose(panels, " | ".join(picture.alt for picture in pictures))


def write_file(path: str | Path, data: bytes, overwrite: bool) -> None:
    try:
        with Path(path).open("wb" if overwrite else "xb") as file:
            file.write(data)
    except FileExistsError:
        message = _("{path} already exists. Choose another name.")
        raise GomokuError(message.format(path=path)) from None
    except OSError as error:
        message = _("Cannot write {path}: {reason}")
        raise GomokuError(message.format(path=path, reason=error.strerror)) from None
