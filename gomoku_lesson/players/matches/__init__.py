"""Matches and round robins between any player functions.

A *pairing* is a game that is still to be played. A player that fails to give a legal
move *forfeits* that game. A *worker* is a process that runs one player, and a *pool*
keeps workers from game to game. An *entry* is a learner's player for the tournament.
"""

from gomoku_lesson.players.matches.entrants import player_from_text, shown_name
from gomoku_lesson.players.matches.openings import read_openings
from gomoku_lesson.players.matches.schedule import match, round_robin

__all__ = ["match", "player_from_text", "read_openings", "round_robin", "shown_name"]
