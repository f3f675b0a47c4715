"""Opponents.

A *player* is any function that takes a game and returns (row, col). A *level* is one
of ours, by strength. A *reply* is a player's legal move, or else the reason for none.
"""

from gomoku_lesson.players.gomocup import Engine
from gomoku_lesson.players.learning.player import load_player
from gomoku_lesson.players.learning.training import train
from gomoku_lesson.players.levels import LEVELS
from gomoku_lesson.players.matches import match, round_robin
from gomoku_lesson.players.scoring import classic, classic_scores
from gomoku_lesson.players.search.fours import win_by_fours
from gomoku_lesson.players.search.searcher import Searcher

__all__ = [
    "LEVELS",
    "Engine",
    "Searcher",
    "classic",
    "classic_scores",
    "load_player",
    "match",
    "round_robin",
    "train",
    "win_by_fours",
]
