"""Lesson 8: Looking ahead."""
