"""The Gomocup protocol: `brain` plays for a manager, and `Engine` is a manager."""

from gomoku_lesson.players.gomocup.engine import Engine
from gomoku_lesson.players.gomocup.process import EngineError

__all__ = ["Engine", "EngineError"]
