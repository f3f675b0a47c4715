"""Chinese in pictures. matplotlib's own font has none, so we use the computer's."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from gomoku_lesson.figures.painting.library import can_draw
from gomoku_lesson.language import _

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.font_manager import FontEntry

# The best first. A file may hold several fonts, of which matplotlib before 3.11 sees
# only the first: hence the JP and TC names, which have simplified characters too.
CHINESE_FONTS = (
    *("Microsoft YaHei", "DengXian", "SimHei", "SimSun"),  # Windows
    *("PingFang SC", "Hiragino Sans GB", "Heiti SC", "Heiti TC"),  # macOS
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Source Han Sans CN"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Noto Sans CJK JP"),
    "Arial Unicode MS",
)
SITES_FONT = Path(__file__).with_name("chinese.otf")  # only a Chinese site has it


def label(message: str) -> str:
    """Like _(), for words inside a picture: English where Chinese cannot be drawn."""
    translated = _(message)
    is_legible = not _is_chinese(translated) or (can_draw() and chinese_font())
    return translated if is_legible else message


def use_chinese_font(figure: "Figure") -> list[str]:
    """Give each Chinese text a font that has it. Returns the texts left without."""
    from matplotlib.text import Text

    parts = [part for part in figure.get_children() if part not in figure.axes]
    for ax in figure.axes:
        if ax.axison:  # ticks have no words until they are asked for
            ax.get_xticklabels()
            ax.get_yticklabels()
        # Looking through a hidden axis would make all its ticks, which is slow.
        hidden = () if ax.axison else (ax.xaxis, ax.yaxis)
        parts += [part for part in ax.get_children() if part not in hidden]
    texts = [
        text
        for part in parts
        for text in part.findobj(Text)
        if _is_chinese(text.get_text()) and text.get_fontfamily() == ["sans-serif"]
    ]
    if texts and not chinese_font():
        return [text.get_text() for text in texts]
    for text in texts:
        # Asking for a weight that the font lacks would bring a warning.
        wanted = 700 if text.get_fontweight() == "bold" else 400
        face = min(chinese_font(), key=lambda face: abs(int(face.weight) - wanted))
        text.set(fontfamily=face.name, fontweight=face.weight)
    return []


@cache
def chinese_font() -> list["FontEntry"]:
    """The weights of the best Chinese font on this computer. Empty if it has none."""
    from matplotlib.font_manager import fontManager

    if SITES_FONT.exists():
        fontManager.addfont(SITES_FONT)
    return installed_faces(CHINESE_FONTS)


def installed_faces(names: Sequence[str]) -> list["FontEntry"]:
    """The weights of the first of these fonts that this computer has."""
    from matplotlib import font_manager

    if not _known_font(names):
        # matplotlib lists the fonts once, and misses those installed since.
        listed = {face.fname for face in font_manager.fontManager.ttflist}
        for path in set(font_manager.findSystemFonts()) - listed:
            with suppress(Exception):  # a damaged font can fail in many ways
                font_manager.fontManager.addfont(path)
    return _known_font(names)


def _known_font(names: Sequence[str]) -> list["FontEntry"]:
    from matplotlib.font_manager import fontManager

    for name in names:
        faces = [face for face in fontManager.ttflist if face.name == name]
        if faces := [face for face in faces if Path(face.fname).exists()]:
            return faces
    return []


def _is_chinese(text: str) -> bool:
    """True for wide characters and punctuation, but not for emoji."""
    return any(
        east_asian_width(character) in "WF" and "\u2e80" <= character <= "\uffff"
        for character in text
    )
