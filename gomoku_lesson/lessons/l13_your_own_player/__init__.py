"""Lesson 13: Your own player."""
