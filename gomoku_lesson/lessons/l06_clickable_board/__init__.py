"""Lesson 6: A board to click."""
