"""The learner's own program: what passes is kept in my_gomoku.py, and `my` runs it.

piece     one exercise's function, with the imports, data and helpers that it needs
stand-in  the course's piece, used until the learner's has passed
adapter   a line that converts a function's arguments or its answer
backup    a hidden copy of a piece as it passed. It only ever fills a gap in the file
hand-in   the zip of the learner's folder, with a manifest that names them
"""
