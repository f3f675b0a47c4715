"""One error for each way that input can be wrong."""

from gomoku_lesson.errors import GomokuError as GomokuError


class OccupiedError(GomokuError):
    """The point already holds a stone."""


class OffBoardError(GomokuError):
    """The point is not on the board."""


class GameOverError(GomokuError):
    """The game has ended."""


class NotationError(GomokuError):
    """A point, a list of moves or a diagram cannot be read."""


class SizeError(GomokuError):
    """The board's size or the run that wins is out of range."""


class RuleError(GomokuError):
    """The rule is unknown, or the position is impossible under it."""


class NothingToUndoError(GomokuError):
    """No move has been played."""
