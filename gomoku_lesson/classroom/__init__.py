"""The teacher's kit: hand the lessons out, open them, and mark what comes back."""

from gomoku_lesson.errors import GomokuError


class ClassroomError(GomokuError):
    """A folder, file or port cannot be used as asked."""
