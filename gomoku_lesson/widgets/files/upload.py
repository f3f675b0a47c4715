"""A button that brings a file from the browser's computer."""

from collections.abc import Callable
from typing import Any

from anywidget import AnyWidget
from traitlets import Int, Unicode

from gomoku_lesson.language import _, shortened
from gomoku_lesson.widgets.surface.widget import static_text

LIMIT_MEGABYTES = 10


class Upload(AnyWidget):
    """Not FileUpload, which sends any file, and sticks when Jupyter drops a big one."""

    _esm = static_text("upload.js")

    description = Unicode().tag(sync=True)
    limit = Int(LIMIT_MEGABYTES * 1_000_000).tag(sync=True)

    def __init__(
        self, on_file: Callable[[bytes, str], None], on_refusal: Callable[[str], None]
    ) -> None:
        super().__init__(description=_("Upload"))
        self._on_file, self._on_refusal = on_file, on_refusal
        self.on_msg(lambda upload, file, buffers: self._receive(file, buffers))

    def _receive(self, file: dict[str, Any], buffers: list[memoryview]) -> None:
        name = shortened(file["name"], 80)
        if buffers:
            self._on_file(bytes(buffers[0]), name)
            return
        if file["size"] > self.limit:
            message = _(
                "{name} is larger than {limit} MB, the limit for Upload. Put it in "
                "this notebook's folder, and use Open."
            )
        else:
            message = _("Your browser could not read {name}.")
        self._on_refusal(message.format(name=name, limit=LIMIT_MEGABYTES))
