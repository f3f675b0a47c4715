"""The cases for is_win. Most are experiments: each changes one thing about a five."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle

from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import BLACK, DIRECTIONS, WHITE, Point, Shape
from gomoku_lesson.exercises.exercise import Board, empty_board
from gomoku_lesson.exercises.positions import laid, recolored, typed

Question = tuple[Board, int, int, int]
Label = tuple[str, str]  # the experiment, and its direction

# Each pattern, and which of its cells is asked about.
_PATTERNS = {
    "first": ("XXXXX", 0),
    "middle": ("XXXXX", 2),
    "last": ("XXXXX", 4),
    "four": ("XXXX", 1),
    "six": ("XXXXXX", 3),
    "gap": ("XXX.XX", 2),
    "gap_ahead": ("XXX.XX", 0),
    "blocked": ("XXXOXX", 2),
    "hole": ("XX.XX", 2),
    "on_white": ("XXOXX", 2),
}
_ACROSS_ONLY = {
    "second": ("XXXXX", 1),
    "fourth": ("XXXXX", 3),
    "three": ("XXX", 1),
    "three_ahead": ("XXX", 0),
    "seven": ("XXXXXXX", 3),
    "mixed": ("XOXOX", 2),
    "theirs": ("OOOOO", 2),
    "gap_behind": ("XX.XXX", 5),
    "beside": (".XXXXX", 0),
    "further_on": ("X.XXXXX", 0),
    "closed": ("OXXXXXO", 3),
    "lone": ("X", 0),
}
# Where a five starts on 15x15 to touch one edge, and no other.
_AT_EDGES = {
    "top": {"across": (0, 5), "down": (0, 7)},
    "left": {"across": (7, 0), "down": (5, 0)},
    "bottom": {"across": (14, 5), "down": (10, 7), "down_right": (10, 5)},
    "right": {"across": (7, 10), "down": (5, 14), "down_left": (5, 14)},
    "near_start": {"across": (7, 1), "down": (1, 7)},
}


def all_cases() -> list[Question]:
    return [question for _label, question in experiments()] + list(_small_boards())


@cache
def experiments() -> list[tuple[Label, Question]]:
    """Mostly on 15x15 and far from the edges, where other mistakes do not show."""
    found = []
    for way in DIRECTIONS:
        patterns = _PATTERNS | (_ACROSS_ONLY if way == "across" else {})
        for name, (pattern, asked) in patterns.items():
            found.append(((name, way), _around((15, 15), (7, 8), way, pattern, asked)))
    for name, starts in _AT_EDGES.items():
        found += [((name, way), _from((15, 15), s, way)) for way, s in starts.items()]
    for way in ("across", "down"):
        board, row, col, _color = _around((15, 15), (7, 8), way)
        found.append((("white", way), (recolored(board), row, col, WHITE)))
    return found + list(_special_experiments())


def _special_experiments() -> Iterator[tuple[Label, Question]]:
    for way, point in (("across", (7, 0)), ("down", (0, 7)), ("down_left", (7, 0))):
        yield ("wrap", way), _around((15, 15), point, way)
    yield ("wrap", "down_right"), _around((15, 15), (0, 0), "down_right")
    yield ("wrap_far", "across"), _around((15, 15), (7, 14), "across")
    for way in ("across", "down"):
        yield ("large", way), _around((19, 19), (15, 15), way)
        yield ("on_diagonal", way), _around((15, 15), (7, 7), way)
    yield ("large", "down_right"), _around((19, 19), (15, 15), "down_right")
    yield ("long", "across"), _from((7, 26), (3, 20), "across")
    yield ("long", "down"), _from((26, 7), (20, 3), "down")
    yield ("small_square", "across"), _from((9, 9), (8, 4), "across", "XXXX.", 3)
    yield ("wide", "across"), _from((7, 11), (3, 5), "across")
    yield ("wide", "down"), _from((7, 11), (1, 9), "down")
    yield ("tall", "across"), _from((11, 7), (9, 1), "across")
    yield ("tall", "down"), _from((11, 7), (5, 3), "down")
    yield ("corner", "down_left"), _from((15, 15), (0, 14), "down_left")
    yield ("low_corner", "down_left"), _from((15, 15), (10, 4), "down_left")

    bent = laid((15, 15), "XXX", (7, 7), (0, 1))
    bent[6][8] = bent[8][8] = BLACK
    yield ("bent", "across"), (bent, 7, 8, BLACK)
    elsewhere = laid((15, 15), "XXXXX", (4, 3), (0, 1))
    elsewhere[9][9] = BLACK
    yield ("elsewhere", "across"), (elsewhere, 9, 9, BLACK)
    spilled = laid((15, 15), "XXX", (7, 12), (0, 1))
    spilled[8][0] = spilled[8][1] = BLACK
    yield ("spill", "across"), (spilled, 7, 14, BLACK)


def _small_boards() -> Iterator[Question]:
    """The same traps on boards that are easy to take in."""
    yield empty_board(3, 3), 1, 1, BLACK
    yield typed("... .X. ..."), 1, 1, BLACK
    for pattern, asked in (_PATTERNS | _ACROSS_ONLY).values():
        shape = (3, max(5, len(pattern)))
        yield _from(shape, (1, 0), "across", pattern, asked)
    yield typed("...... XXX.XX ......"), 1, 0, BLACK
    yield typed("..... OOOOO ....."), 1, 2, WHITE
    yield typed("..... XXXXX ....."), 1, 2, WHITE
    yield typed("..... OOOO. ....."), 1, 2, WHITE
    yield typed("..... ..X.. .XXX. ..X.. ....."), 2, 2, BLACK
    yield typed("XXXXX ..... ..X.."), 2, 2, BLACK
    yield _from((5, 3), (0, 1), "down")
    asked_in_turn = cycle([0, 2, 4, 1, 3, 2, 0])
    for shape in ((5, 5), (5, 6), (6, 5)):
        table = line_table(shape)
        for line, way in zip(table.points, table.directions, strict=True):
            yield _from(shape, line[0], way, "XXXXX", next(asked_in_turn))
    for way in DIRECTIONS:
        board, row, col, _color = _around((5, 5), (2, 2), way)
        yield recolored(board), row, col, WHITE
        yield _around((9, 9), (4, 4), way, "XXXXXXXXX", 4)


def _from(
    shape: Shape, start: Point, way: str, pattern: str = "XXXXX", asked: int = 2
) -> Question:
    d_row, d_col = DIRECTIONS[way]
    board = laid(shape, pattern, start, (d_row, d_col))
    return board, start[0] + asked * d_row, start[1] + asked * d_col, BLACK


def _around(
    shape: Shape, point: Point, way: str, pattern: str = "XXXXX", asked: int = 2
) -> Question:
    d_row, d_col = DIRECTIONS[way]
    start = (point[0] - asked * d_row, point[1] - asked * d_col)
    return _from(shape, start, way, pattern, asked)
