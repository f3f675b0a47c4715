"""Saving and opening games from a board."""
