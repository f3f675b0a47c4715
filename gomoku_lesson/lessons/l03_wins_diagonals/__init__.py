"""Lesson 3: Diagonals."""
