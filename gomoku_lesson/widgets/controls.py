"""Short ways to make the ipywidgets controls that every view uses."""

from collections.abc import Callable
from typing import Any

from ipywidgets import Button, HBox, VBox, Widget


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


def show_if(control: Widget, is_wanted: bool) -> None:
    control.layout.display = None if is_wanted else "none"
