"""Lesson 2: Rows and columns."""
