"""Lesson 0: Play five in a row."""
