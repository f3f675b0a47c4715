"""Lesson 9: Real games."""
