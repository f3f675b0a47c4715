"""Lesson 5: Scanning for five."""
