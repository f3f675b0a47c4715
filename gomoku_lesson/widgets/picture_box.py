"""A box of widgets that is still a picture where no kernel is running.

The JupyterLab extension in labextensions/ asks for the picture again before each save,
and shows it when the kernel has gone.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol
from weakref import WeakValueDictionary

from comm import get_comm_manager
from comm.base_comm import BaseComm
from ipywidgets import Box, Button, VBox, Widget

from gomoku_lesson.figures.painting.library import not_worth_a_download
from gomoku_lesson.language import current_language

_WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
_shown: "WeakValueDictionary[str, PictureBox]" = WeakValueDictionary()


class Still(Protocol):
    """A Picture, or anything else that can stand in for a widget."""

    @property
    def alt(self) -> str: ...

    def _repr_mimebundle_(self) -> tuple[dict[str, str], dict[str, Any]]: ...


class PictureBox(VBox):
    """A VBox whose output also holds `picture()`, for readers of the saved notebook."""

    def __init__(
        self, children: Sequence[Widget], picture: Callable[[], Still]
    ) -> None:
        self._picture = picture
        super().__init__(children)
        _fix_tooltips(self)

    def __repr__(self) -> str:
        return self._text(self._still())

    def _still(self) -> Still:
        with not_worth_a_download():
            return self._picture()

    def _text(self, picture: Still) -> str:
        return picture.alt

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        _shown[self.model_id] = self
        get_comm_manager().register_target("gomoku_lesson.pictures", _send_pictures)
        return self._output()

    def _output(self) -> tuple[dict[str, Any], dict[str, Any]]:
        picture = self._still()
        data, metadata = picture._repr_mimebundle_()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        about = {"format": 1, "language": current_language()}
        return (
            {**data, "text/plain": self._text(picture), _WIDGET_TYPE: view},
            {**metadata, "gomoku_lesson": about},
        )


def _fix_tooltips(widget: Widget) -> None:
    """ipywidgets shows the word "null" over most controls that have no tooltip."""
    if isinstance(widget, Box):
        widget.observe(_fix_new_children, "children")
        for child in widget.children:
            _fix_tooltips(child)
    elif hasattr(widget, "description") and not isinstance(widget, Button):
        widget.tooltip = widget.tooltip or ""


def _fix_new_children(change: dict[str, Any]) -> None:
    _fix_tooltips(change["owner"])


def _send_pictures(comm: BaseComm, request: dict[str, Any]) -> None:
    pictures = {}
    for model_id in request["content"]["data"]["boxes"]:
        # `picture` may be a learner's function. If it fails, the older picture stays.
        with suppress(Exception):
            data, metadata = _shown[model_id]._output()
            pictures[model_id] = {"data": data, "metadata": metadata}
    comm.close(pictures)
