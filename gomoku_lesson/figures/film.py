"""One picture after another in the same place, while a cell is still running."""

import time

from IPython.display import DisplayHandle

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.figures.painting.picture import Picture
from gomoku_lesson.language import _

_BLANK = {"text/plain": ""}


class Film:
    """`show` each picture in turn, and end the cell with `stop()`.

    No widget is needed, so it works in any notebook. Its own output starts and ends
    blank, since nbval sees only the start and a saved notebook only the end.
    """

    def __init__(self, seconds: float = 0.25) -> None:
        self._seconds, self._next = seconds, 0.0
        self._last: Picture | None = None
        self._output = DisplayHandle()
        self._output.display(_BLANK, raw=True)

    def show(self, picture: Picture) -> None:
        """Replace the last picture, once it has had its `seconds` on the screen."""
        time.sleep(max(0.0, self._next - time.monotonic()))
        self._next, self._last = time.monotonic() + self._seconds, picture
        self._output.update(picture)

    def stop(self) -> Picture:
        """Clear the film away, and return its last picture."""
        if self._last is None:
            raise GomokuError(_("This film has no pictures. Call its show first."))
        self._output.update(_BLANK, raw=True)
        return self._last
