"""A box of widgets that is still a picture where no kernel is running."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ipywidgets import VBox, Widget

if TYPE_CHECKING:
    from gomoku_lesson.figures import Picture

_WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"


class PictureBox(VBox):
    """A VBox whose output also holds `picture()`, for readers of the saved notebook."""

    def __init__(
        self, children: Sequence[Widget], picture: Callable[[], "Picture"]
    ) -> None:
        self._picture = picture
        super().__init__(children)

    def __repr__(self) -> str:
        return self._picture().alt

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        text = repr(self)
        data, metadata = self._picture()._repr_mimebundle_()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {**data, "text/plain": text, _WIDGET_TYPE: view}, metadata
