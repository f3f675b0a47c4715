"""Count the lines of code that the game runs, and how many the learner wrote."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gomoku_lesson.lessons.built import exercise_cell
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program import layout
from gomoku_lesson.program.adapting import is_adapter_line
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.source.statements import (
    DEFINITIONS,
    Statement,
    bound_in,
    needed_for,
    read_in,
    split,
)

# A learner's file may hold an answer that began from the starter of an older lesson.
_EARLIER_STARTERS = {
    "wins_array": """
def wins_array(rows, cols, connect):
    lines = []
    for d_row, d_col in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for row in range(rows):
            for col in range(cols):
                line = my.line_points(row, col, d_row, d_col, connect)
                end_row, end_col = line[-1]
                if ...:
                    lines.append(line)
    wins = [[[False] * len(lines) for col in range(cols)] for row in range(rows)]
    for k in range(len(lines)):
        for row, col in lines[k]:
            ...
    return wins
"""
}


@dataclass(frozen=True)
class Authorship:
    yours: dict[str, int]  # the learner's lines in each exercise that the game calls
    total: int


def authorship(statements: list[Statement]) -> Authorship:
    """A line is the learner's if it is in one of their pieces, and was not given."""
    endings = list(filter(layout.is_main, statements))
    others = [each for each in statements if each not in endings]
    used = needed_for(read_in(endings), others)
    headings = dict(map(layout.read_heading, statements))
    ours = {layout.COLORS_LINE, *layout.template("adapters")}
    left = [each for each in used if each not in ours and not is_adapter_line(each)]
    yours = {}
    for name in sorted(bound_in(left) & set(EXERCISES)):
        apart = (each for each in left if not each.binds & set(EXERCISES) - {name})
        piece = needed_for([name], apart)
        left = [each for each in left if each not in piece]  # a helper counts once
        given = _lines(split(exercise_cell(name).starter))
        earlier = _lines(split(_EARLIER_STARTERS.get(name, "")))
        if 4 * (earlier & _lines(piece)).total() >= 3 * earlier.total():
            given |= earlier  # nobody writes so many of the same lines by chance
        worked = _lines(stand_in(name).statements)
        if headings.get(name, _lines(piece) == worked):  # a stand-in, edited or not
            given = worked
        yours[name] = (_lines(piece) - given).total()
    return Authorship(yours, _lines([*used, *endings]).total())


def _lines(statements: Iterable[Statement]) -> Counter[str]:
    return Counter(line for each in statements for line in _code_lines(each))


def _code_lines(statement: Statement) -> Iterator[str]:
    """Without docstrings, comments, spaces or `my.`, so that a given line matches."""
    lines = statement.text.split("\n")
    for node in ast.walk(statement.tree):
        if isinstance(node, DEFINITIONS) and ast.get_docstring(node):
            first = node.body[0]
            for number in range(first.lineno - 1, first.end_lineno or 0):
                lines[number] = ""
    return filter(None, (re.sub(r"#.*|\s|\bmy\.", "", line) for line in lines))
