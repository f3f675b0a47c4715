"""The board in the browser: it draws what it is sent, and reports clicks and keys."""

from pathlib import Path

from anywidget import AnyWidget
from traitlets import Dict


def static_text(name: str) -> str:
    return (Path(__file__).parent.parent / "static" / name).read_text(encoding="utf-8")


class Surface(AnyWidget):
    """Both traits are made in scene.py. Being traits, they outlast a page reload."""

    _esm = static_text("board.js")
    _css = static_text("board.css")

    grid = Dict().tag(sync=True)  # what stays the same from move to move
    scene = Dict().tag(sync=True)  # what changes

    def download(self, name: str, data: bytes) -> None:
        """Hand a file to the browser."""
        self.send({"kind": "download", "name": name}, buffers=[data])
