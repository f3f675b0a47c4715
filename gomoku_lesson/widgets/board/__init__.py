"""The board that you play on, and the replay.

A *seat* is who plays a colour. A *referee* is a learner's win check, put in charge.
A *thought* is the background job in which the computer chooses a move.
"""
