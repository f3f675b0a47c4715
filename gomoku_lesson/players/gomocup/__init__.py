"""The Gomocup protocol.

A *manager* sends lines of text to an *engine*, or *brain*, which answers with moves.
`Engine` is our manager, and `brain` is our searcher as an engine.
"""

from gomoku_lesson.players.gomocup.command import EngineError
from gomoku_lesson.players.gomocup.engine import Engine

__all__ = ["Engine", "EngineError"]
