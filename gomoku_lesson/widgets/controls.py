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


def drawers(contents: dict[str, Callable[[], list[Widget]]]) -> VBox:
    """A button for each title, which opens that drawer and shuts the others.

    ipywidgets' Accordion does the same, but cannot be opened from the keyboard.
    """
    handles = {title: ToggleButton(description=title) for title in contents}
    top = row(*handles.values()).add_class("gomoku-handles")
    box = stack(top).add_class("gomoku-drawers")

    def pull(title: str, is_open: bool) -> None:
        for other in handles.keys() - {title} if is_open else ():
            handles[other].value = False
        box.children = [top, *contents[title]()] if is_open else [top]

    for title, handle in handles.items():
        watched(handle, partial(pull, title))
    return box


def show_if(control: Widget, is_wanted: bool) -> None:
    control.layout.display = None if is_wanted else "none"
