"""The base of the widgets that draw in SVG: watch and the explorers."""

import re
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Dict

from gomoku_lesson.language import _

_IMPORT = re.compile(r'^import .* from "(.*)";\n', re.MULTILINE)


def bundled(main: Path) -> str:
    """A module after all that it imports, since anywidget takes a single file.

    So no two of these files may give one name to different things.
    """
    texts: dict[Path, str] = {}

    def add(path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        for name in _IMPORT.findall(text):
            add((path.parent / name).resolve())
        texts.setdefault(path, _IMPORT.sub("", text))

    add(main)
    return "\n".join(texts.values())


def styles(own: Path) -> str:
    shared = Path(__file__).with_name("drawing.css")
    return "\n".join(path.read_text(encoding="utf-8") for path in (shared, own))


class Drawing(AnyWidget):
    """`words` are sentences that the browser completes."""

    words = Dict().tag(sync=True)

    def __init__(self, words: dict[str, str], **traits: Any) -> None:
        shared = {
            "back": _("Back"),
            "next": _("Next"),
            "play": _("Play or pause"),
            "speed": _("Speed"),
            "slider": _("Step"),
            "full_screen": _("Full screen"),
            "layers": _("Layers: {count}"),
        }
        super().__init__(words=shared | words, **traits)
