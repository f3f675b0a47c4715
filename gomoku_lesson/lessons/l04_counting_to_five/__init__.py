"""Lesson 4: Counting to five."""
