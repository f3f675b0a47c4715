"""Hand the course out, and start it.

A *handout* is a copy of the lessons in a working folder. A *leak* is a cell of a
teacher's own lesson that would show a hidden case. kernel_*.py run beside the learner.
"""
