"""Time every feature as its user calls it, and list the ten longest waits.

A *wait* is one cell, click or command. Its *silence* is its longest stretch with
nothing new on the screen. A feature is *cold* the first time that a new kernel or
folder meets it, and *warm* after that. `features` and `commands` say what is timed.
"""
