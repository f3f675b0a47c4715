"""Lesson 7: A player that scores."""
