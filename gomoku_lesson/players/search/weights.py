"""What each shape is worth, alone and where two cross. The numbers are fitted.

`benchmarks/fit_weights.py` writes the numbers from games that the searcher plays against
itself. In the first two columns, 100 points multiply the odds of winning by about 1.6.
In the last two, 100 points make a move about 2.7 times as likely to be the best.
"""

from gomoku_lesson.players.search.shapes import (
    FOUR,
    ONE,
    OPEN_FOUR,
    OPEN_ONE,
    OPEN_THREE,
    OPEN_TWO,
    THREE,
    TWO,
    WIDE_THREE,
    WIDE_TWO,
)

TEMPO = 0  # what it is worth to have the move

# Each row: (value if mine, value if theirs, urgency to make it, urgency to prevent it)
WEIGHTS: dict[tuple[int, ...], tuple[int, int, int, int]] = {
    (ONE,): (0, 0, 39, -2),
    (OPEN_ONE,): (1, -1, 88, 15),
    (TWO,): (2, -1, 40, 29),
    (OPEN_TWO,): (4, -4, 114, 89),
    (WIDE_TWO,): (2, 0, 195, 161),
    (THREE,): (4, -3, 97, 141),
    (OPEN_THREE,): (23, -18, 348, 342),
    (WIDE_THREE,): (-5, 7, 419, 450),
    (FOUR,): (36, -33, 535, 347),
    (OPEN_FOUR,): (0, -145, 0, 664),
    (TWO, TWO): (-1, 0, -4, 5),
    (TWO, OPEN_TWO): (5, -6, 0, 11),
    (TWO, WIDE_TWO): (3, -3, -7, 7),
    (TWO, THREE): (-1, 0, 14, 15),
    (TWO, OPEN_THREE): (8, -9, 43, -5),
    (TWO, WIDE_THREE): (16, -10, 36, 7),
    (TWO, FOUR): (5, 4, -15, 25),
    (OPEN_TWO, OPEN_TWO): (1, 1, -15, 27),
    (OPEN_TWO, WIDE_TWO): (-5, 4, 11, 35),
    (OPEN_TWO, THREE): (-6, 8, 20, 32),
    (OPEN_TWO, OPEN_THREE): (18, -18, 75, 26),
    (OPEN_TWO, WIDE_THREE): (59, -35, 86, 37),
    (OPEN_TWO, FOUR): (13, -33, 23, 41),
    (WIDE_TWO, WIDE_TWO): (19, -16, 15, 27),
    (WIDE_TWO, THREE): (13, -15, 35, 19),
    (WIDE_TWO, OPEN_THREE): (22, -11, 95, 35),
    (WIDE_TWO, WIDE_THREE): (73, -52, 76, 23),
    (WIDE_TWO, FOUR): (29, -31, -15, 38),
    (THREE, THREE): (17, -15, 35, 14),
    (THREE, OPEN_THREE): (3, -15, 116, 5),
    (THREE, WIDE_THREE): (54, -55, 76, 3),
    (THREE, FOUR): (18, -17, -2, -4),
    (OPEN_THREE, OPEN_THREE): (-9, -11, 110, 2),
    (OPEN_THREE, WIDE_THREE): (-37, -16, 76, -44),
    (OPEN_THREE, FOUR): (35, -25, -52, 29),
    (WIDE_THREE, WIDE_THREE): (-20, -28, 57, -36),
    (WIDE_THREE, FOUR): (15, -75, -7, -21),
    (FOUR, FOUR): (0, -48, 0, -15),
}
