"""Short ways to make the ipywidgets controls that every view uses."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ipywidgets import Button, HBox, ToggleButton, VBox, Widget


def button(label: str, action: Callable[[], None], tooltip: str = "") -> Button:
    control = Button(description=label, tooltip=tooltip)
    control.on_click(lambda clicked: action())
    return control


def watched(control: Widget, action: Callable[[Any], None]) -> Widget:
    """The control, set to call `action` with each new value."""
    control.observe(lambda change: action(change["new"]), "value")
    return control


def row(*controls: Widget) -> HBox:
    return HBox(controls).add_class("gomoku-row")


def stack(*controls: Widget) -> VBox:
    return VBox(controls).add_class("gomoku-stack")


class Drawers(VBox):
    """A button for each title, which opens that drawer and shuts the others.

    ipywidgets' Accordion does the same, but cannot be opened from the keyboard.
    """

    def __init__(self, contents: dict[str, Callable[[], list[Widget]]]) -> None:
        self._contents = contents
        self._handles = {title: ToggleButton(description=title) for title in contents}
        for title, handle in self._handles.items():
            watched(handle, partial(self._toggle, title))
        self._top = row(*self._handles.values()).add_class("gomoku-handles")
        super().__init__([self._top], _dom_classes=["gomoku-stack", "gomoku-drawers"])

    def shut(self, but: str = "") -> None:
        for title in self._handles.keys() - {but}:
            self._handles[title].value = False

    def _toggle(self, title: str, is_open: bool) -> None:
        if is_open:
            self.shut(but=title)
        self.children = [self._top, *(self._contents[title]() if is_open else [])]


def show_if(control: Widget, is_wanted: bool) -> None:
    control.layout.display = None if is_wanted else "none"
