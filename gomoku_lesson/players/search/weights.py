"""What each shape is worth, alone and where two cross. The numbers are fitted.

`tools/fit_weights.py` fits them to games that the searcher plays against itself.
In the first two columns, 200 points multiply the odds of winning by about 2.7.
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

TEMPO = 23  # what it is worth to have the move

# Each row: (value if mine, value if theirs, urgency to make it, urgency to prevent it)
WEIGHTS: dict[tuple[int, ...], tuple[int, int, int, int]] = {
    (ONE,): (0, 0, 33, -2),
    (OPEN_ONE,): (0, 0, 88, 10),
    (TWO,): (1, -1, 56, 24),
    (OPEN_TWO,): (5, -5, 127, 81),
    (WIDE_TWO,): (1, -1, 212, 147),
    (THREE,): (9, -7, 148, 132),
    (OPEN_THREE,): (25, -22, 369, 313),
    (WIDE_THREE,): (14, 0, 478, 424),
    (FOUR,): (47, -38, 527, 350),
    (OPEN_FOUR,): (0, -162, 0, 674),
    (TWO, TWO): (-1, 0, -10, -3),
    (TWO, OPEN_TWO): (5, -5, -7, 16),
    (TWO, WIDE_TWO): (4, -2, -10, 4),
    (TWO, THREE): (-2, 2, 0, 17),
    (TWO, OPEN_THREE): (4, -8, 30, 6),
    (TWO, WIDE_THREE): (14, -16, 12, 15),
    (TWO, FOUR): (-3, 0, -33, 11),
    (OPEN_TWO, OPEN_TWO): (-3, 6, -14, 14),
    (OPEN_TWO, WIDE_TWO): (-3, 3, 8, 23),
    (OPEN_TWO, THREE): (-5, 5, 20, 27),
    (OPEN_TWO, OPEN_THREE): (-6, 2, 57, 10),
    (OPEN_TWO, WIDE_THREE): (33, -27, 64, 33),
    (OPEN_TWO, FOUR): (21, -34, 5, 47),
    (WIDE_TWO, WIDE_TWO): (15, -11, 5, 19),
    (WIDE_TWO, THREE): (14, -15, 24, 15),
    (WIDE_TWO, OPEN_THREE): (23, -17, 63, 24),
    (WIDE_TWO, WIDE_THREE): (49, -47, 44, 14),
    (WIDE_TWO, FOUR): (53, -43, -29, 45),
    (THREE, THREE): (5, -4, 23, 18),
    (THREE, OPEN_THREE): (-9, -4, 56, 20),
    (THREE, WIDE_THREE): (42, -51, 49, 1),
    (THREE, FOUR): (4, -22, -25, 29),
    (OPEN_THREE, OPEN_THREE): (3, -36, 115, 1),
    (OPEN_THREE, WIDE_THREE): (-31, -16, 60, -70),
    (OPEN_THREE, FOUR): (38, -89, -50, 65),
    (WIDE_THREE, WIDE_THREE): (-28, -32, 24, -60),
    (WIDE_THREE, FOUR): (22, -139, -11, -8),
    (FOUR, FOUR): (0, -58, 0, -11),
}
