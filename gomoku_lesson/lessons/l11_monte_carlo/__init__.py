"""Lesson 11: Monte Carlo."""
