"""A player that learns by playing itself. Start at docs/learner/learning.md."""
