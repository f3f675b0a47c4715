"""The Gomocup protocol: `brain` plays for a manager, and `Engine` is a manager."""

from gomoku_lesson.players.gomocup.command import EngineError
from gomoku_lesson.players.gomocup.engine import Engine

__all__ = ["Engine", "EngineError"]
