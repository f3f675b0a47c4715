"""A field in which to type a guess, with a button that commits it."""

from collections.abc import Callable

from anywidget import AnyWidget
from traitlets import Unicode

from gomoku_lesson.language import _
from gomoku_lesson.widgets.surface.widget import static_text


class NumberBox(AnyWidget):
    """Not Text, whose Enter overtakes the last digits when the kernel is busy."""

    _esm = static_text("number_box.js")

    placeholder = Unicode().tag(sync=True)
    description = Unicode().tag(sync=True)

    def __init__(self, on_typed: Callable[[str], None]) -> None:
        super().__init__(placeholder=_("a number"), description=_("That is my guess"))
        self.on_msg(lambda box, message, buffers: on_typed(message["typed"]))
