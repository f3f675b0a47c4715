"""The teacher's kit: hand the lessons out, open them, and mark what comes back.

A *course* is our lessons with the teacher's own. A *download* is a class's files as
they came back, a *hand-in* is one notebook in it, and an *entry* is a learner's player.
"""

from gomoku_lesson.errors import GomokuError


class ClassroomError(GomokuError):
    """A folder, file or port cannot be used as asked."""
