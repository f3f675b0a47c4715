"""The error that handing out, starting and marking raise."""

from gomoku_lesson.core.errors import GomokuError


class ClassroomError(GomokuError):
    """A folder, file or port cannot be used as asked."""
