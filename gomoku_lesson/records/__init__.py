"""Game files: SGF, Piskvork .psq, PlayOK, C5 and plain move lists.

A *record* is one game as a file tells it, legal or not. A *format* recognises, reads
and perhaps writes one kind of file. A *note* says what a reader skipped or guessed.
"""

from gomoku_lesson.records.reading import load_games, read_games
from gomoku_lesson.records.record import Record, RecordError, RecordWarning
from gomoku_lesson.records.writing import game_text, save_game

__all__ = [
    "Record",
    "RecordError",
    "RecordWarning",
    "game_text",
    "load_games",
    "read_games",
    "save_game",
]
