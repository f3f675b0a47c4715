"""Lesson 10: Searching the real board."""
