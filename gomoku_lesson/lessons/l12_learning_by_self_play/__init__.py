"""Lesson 12: Learning by self-play."""
