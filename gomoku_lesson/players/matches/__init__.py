"""Matches and round robins between any player functions."""

from gomoku_lesson.players.matches.entrants import player_from_text
from gomoku_lesson.players.matches.events import match, round_robin
from gomoku_lesson.players.matches.openings import read_openings

__all__ = ["match", "player_from_text", "read_openings", "round_robin"]
