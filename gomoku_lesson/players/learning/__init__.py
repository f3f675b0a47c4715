"""A player that learns by playing itself. Start at docs/learner/learning.md.

*Inputs* are what it counts in a position. The network turns them into a *value*, and
a *nudge* moves that value towards a *target*, which is what came of the position.
"""
