"""The rules of the game. Needs numpy alone.

A *point* is (row, col). A *line* is one way to win: `connect` points in a row. The
*wins array* says which points lie on which line, and a *counter* counts one colour's
stones on one line. A line is *live* for a colour that could still fill it.
"""
