"""Matches and round robins between any player functions."""

from gomoku_lesson.players.matches.entrants import player_from_text, shown_name
from gomoku_lesson.players.matches.openings import read_openings
from gomoku_lesson.players.matches.schedule import match, round_robin

__all__ = ["match", "player_from_text", "read_openings", "round_robin", "shown_name"]
