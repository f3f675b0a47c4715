"""Lesson 1: The board."""
