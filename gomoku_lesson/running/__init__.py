"""Call someone else's function under limits, stop it, and say what went wrong.

A *call* runs a function within *limits* and gives an *attempt*: a value or a *problem*.
A *monitor* follows one call and halts it at a limit. A *job* is work in the background.
The *sandbox* is for a class's code, which must reach nothing outside its own files.
"""

from gomoku_lesson.running.calls import Attempt, call
from gomoku_lesson.running.monitor import Limits
from gomoku_lesson.running.problems import Problem

__all__ = ["Attempt", "Limits", "Problem", "call"]
