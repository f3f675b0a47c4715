"""Lesson 09: records and rules."""

from itertools import zip_longest
from string import ascii_lowercase

from gomoku_lesson.core.lines import line_table
from gomoku_lesson.core.points import BLACK, WHITE, Point
from gomoku_lesson.exercises import mistakes as m
from gomoku_lesson.exercises import readers
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.exercises.exercise import (
    Board,
    Exercise,
    Mistake,
    board_of,
)
from gomoku_lesson.exercises.feedback import sketches
from gomoku_lesson.exercises.positions import (
    every_point,
    laid,
    random_question,
    recolored,
    transposed,
    typed,
)
from gomoku_lesson.language import N_
from gomoku_lesson.lessons.l05_scanning_for_five import checks as scan


def _random_name(dice: Dice, rows: int = 0) -> tuple[str, int]:
    rows = rows or dice.roll(3, 19)
    return f"{dice.pick(ascii_lowercase[:rows])}{dice.roll(1, rows)}", rows


UPSIDE_DOWN = Mistake(
    "rows_upside_down",
    "Your rows are upside down. In a name, row 1 is at the bottom.",
)
ONE_DIGIT = Mistake(
    "one_digit_rows", "Only one digit of the row number is read. Rows go past 9."
)
NO_I = Mistake("letter_i_skipped", "Go boards leave out the letter i. Ours does not.")
CAPITALS = Mistake(
    "upper_case", "A capital letter is not read as the same column as a small one."
)
_IN_ANY_NAME = [
    ONE_DIGIT.edit("[1:]", "[1]", "[-1]"),
    m.SIZE_15.starting_with("rows = 15"),
]
_NEIGHBOURS = ("row + 1, col", "row - 1, col", "row, col + 1", "row + 1, col + 1")
NAME_TO_POINT = Exercise(
    "name_to_point",
    cases=lambda: [
        *(("a1", 3), ("c2", 3), ("b3", 3), ("e2", 5), ("h8", 15), ("i9", 15)),
        *(("c15", 15), ("o10", 15), ("s19", 19)),
    ],
    random_case=_random_name,
    read=readers.pair,
    sketch=lambda trial: sketches.compare_points(
        board_of(trial.case), [trial.expected.value], [trial.got.value]
    ),
    mistakes=[
        UPSIDE_DOWN.edit("rows - number", "number - 1"),
        *_IN_ANY_NAME,
        m.OFF_BY_ONE.edit(
            "return row, col", *(f"return {point}" for point in _NEIGHBOURS)
        ),
        m.SWAPPED.edit("return row, col", "return col, row"),
        NO_I.edit("hij", "hj"),
    ],
    hints=[
        N_("On 15 rows, number 15 is row 0, and number 1 is row 14."),
        N_("The row and the number always add up to the same thing."),
        N_("index finds where a letter stands in the alphabet, counting from 0."),
    ],
)


def _random_text(dice: Dice) -> tuple[str, int]:
    rows, cases = dice.roll(3, 19), dice.several((str.lower, str.upper), 1, 4)
    names = {_random_name(dice, rows)[0]: case for case in cases}
    return " ".join(case(name) for name, case in names.items()), rows


SPACES = Mistake(
    "spaces_not_skipped", "Extra spaces, or no moves at all, are taken for a move."
)
READ_MOVES = Exercise(
    "read_moves",
    cases=lambda: [
        *(("a1 c2", 3), ("B3", 3), ("", 3), (" b2  a3\nc1", 3), ("a10", 10)),
        *(("h8 i9", 15), ("H8 j10", 15), ("o15 A1 G12", 15), ("s19 K10", 19)),
    ],
    random_case=_random_text,
    read=readers.path,
    sketch=sketches.point_lists,
    mistakes=[
        CAPITALS.edit(".lower()", ""),
        CAPITALS.edit_all(
            {
                ".lower()": "",
                'ord(name[0]) - ord("a")': f"{ascii_lowercase!r}.index(name[0])",
            }
        ),
        CAPITALS.edit_all({".lower()": "", 'ord("a")': 'ord("A")'}),
        SPACES.edit("split()", 'split(" ")'),
        UPSIDE_DOWN.edit("rows - int", "-1 + int"),
        *_IN_ANY_NAME,
        m.OFF_BY_ONE.edit("((row, col))", *(f"(({point}))" for point in _NEIGHBOURS)),
        m.SWAPPED.edit("((row, col))", "((col, row))"),
    ],
    hints=[
        N_('Try "j10" and "H8" one at a time. What goes wrong with each?'),
        N_("name[1] is one character. name[1:] is everything after the first."),
        N_("text.lower() gives the same text in small letters."),
    ],
)


def _five_or_not() -> list[tuple[Board, int, int, int]]:
    cases = []
    for pattern, col in (
        *(("XXXXX", 0), ("XXXXX", 2), ("XXXXX", 4), ("XXXX.", 1), ("XXOXX", 2)),
        *(("XXXXXX", 0), ("XXXXXX", 2), ("XXXXXX", 5), ("XXX.XX", 2), ("XX.XXX", 0)),
        *(("XXXXXO", 2), ("XXXXX.X", 2), ("XXXXXXX", 3), ("XX.XXXXX", 1)),
    ):
        board = typed(f"{'.' * len(pattern)} {pattern} {'.' * len(pattern)}")
        cases += [(board, 1, col, BLACK), (recolored(transposed(board)), col, 1, WHITE)]
    return [
        *cases,
        (laid((15, 15), "XXXXX", (10, 10), (1, 1)), 14, 14, BLACK),
        (laid((15, 15), "XXXXX", (7, 5), (0, 1)), 7, 7, BLACK),
        (typed("X.... .X... ..X.. ...X. ....X"), 2, 2, BLACK),
        (typed("....X ...X. ..X.. .X... X...."), 2, 2, BLACK),
        (typed("..X... ..X... XXXXXX ..X... ..X..."), 2, 2, BLACK),
        (typed("..X.. ..X.. XXXXX ..X.. ..X.. ..X.."), 2, 2, BLACK),
    ]


OVERLINE = Mistake(
    "overline_wins", "Six or more in a row is accepted, at least from some points."
)
SIX_HIDES_FIVE = Mistake(
    "overline_hides_five",
    "A six in one direction makes you miss a true five in another.",
)

_ANY_DIRECTION = [
    m.ONE_WAY.edit("ahead + 1", "1").edit("1 + behind", "1"),
    *(scan.NO_DIRECTION, scan.WRAPS, scan.wraps_by(4), scan.RUNS_OFF, scan.NOT_RESET),
]
EXACTLY_FIVE = Exercise(
    "exactly_five",
    cases=_five_or_not,
    random_case=random_question,
    read=readers.truth,
    mistakes=[
        OVERLINE.edit("== 5", ">= 5"),
        OVERLINE.edit("ahead + 1 + behind", "min(ahead, 4) + 1 + min(behind, 4)"),
        SIX_HIDES_FIVE.edit_all(
            {"== 5": ">= 5", "return True": "return ahead + behind == 4"}
        ),
        SIX_HIDES_FIVE.edit_all(
            {
                "": "runs = []",
                "== 5:": ":",
                "return True": "runs.append(ahead + 1 + behind)",
                "\n    return False": "\n    return max(runs) == 5",
            }
        ),
        m.FOUR_WINS.edit("== 5", "== 4"),
        m.NEEDS_SIX.edit("== 5", "== 6"),
        m.POINT_UNSEEN.edit("board[row][col] != color", "False"),
        *(scan.SWAPPED, scan.SIZE_15, scan.ONE_COLOR, scan.ANY_COLOR),
        *_ANY_DIRECTION,
    ],
    hints=[
        N_("Start from a win check that counts outwards both ways."),
        N_("Count to the very end of the run, or you cannot tell five from six."),
        N_("Judge each direction by itself. One run of exactly five is enough."),
    ],
)


def _random_record(dice: Dice) -> tuple[list[Point], int]:
    """Black aims at one line and White at another, each with a few stray moves."""
    size = dice.roll(5, 7)
    plans = [
        dice.shuffled(
            [
                *dice.pick(line_table(size).points),
                *dice.several(every_point(size, size), 2, 3),
            ]
        )
        for _color in (BLACK, WHITE)
    ]
    moves = [point for turn in zip(*plans, strict=False) for point in turn]
    free = [point for point in every_point(size, size) if point not in moves]
    return [
        free.pop() if point in moves[:number] else point
        for number, point in enumerate(moves)
    ], size


def _record(black: str, white: str, size: int = 7) -> tuple[list[Point], int]:
    turns = zip_longest(black.split(), white.split())
    return [(int(p[0]), int(p[1])) for turn in turns for p in turn if p], size


FINAL_BOARD = Mistake(
    "final_board_judged",
    "Each move is judged with the later stones already on the board.",
)
FIRST_FIVE = Exercise(
    "first_five",
    cases=lambda: [
        _record("", "", 5),
        _record("00 02 04", "01 03", 5),
        _record("00 01 02 03", "40 41 42 43", 5),
        _record("00 01 02 03 04", "40 41 42 43", 5),
        _record("04 03 02 01 00", "40 41 42 43 44", 5),
        _record("00 01 02 03 22", "04 14 34 44 24", 5),
        _record("00 10 30 40 20", "01 02 03 04", 5),
        _record("00 01 02 03 22", "40 41 43 44 42", 5),
        _record("00 11 33 44 22", "01 02 03 04", 5),
        _record("04 13 31 40 22", "00 01 02 03", 5),
        _record("10 11 14 15 12 13", "60 62 64 66 41"),
        _record("23 33 32 41 05 55 54", "10 11 13 30 14 03 12", 6),
        _record("22 51 31 40 13 55 32", "20 30 10 50 54 43 53", 6),
        ([(row, col) for col in range(14, 19) for row in (18, 0)], 19),
        _record("15 16 10 11 12", "60 62 64 66"),
        _record("10 11 15 14 12", "60 62 64 66"),
    ],
    random_case=_random_record,
    read=readers.number_or_none,
    sketch=sketches.with_moves,
    mistakes=[
        m.OFF_BY_ONE.edit("number + 1", "number", "number + 2"),
        m.AFTER_THE_END.edit_all(
            {
                "": "last = None",
                "return number": "last = number",
                "return None": "return last",
            }
        ),
        FINAL_BOARD.edit(
            "for number",
            "for n, (row, col) in enumerate(moves): board[row][col] = 1 + n % 2\n"
            "    for number",
        ),
        m.EXACTLY_FIVE.edit(">= 5", "== 5"),
        m.FOUR_WINS.edit(">= 5", ">= 4"),
        m.ONE_COLOR.edit("col, color):", "col, BLACK):"),
        m.ANY_COLOR.edit("color = WHITE", "color = BLACK"),
        *_ANY_DIRECTION,
    ],
    hints=[
        N_("Replay the moves on an empty board, with the colours taking turns."),
        N_("After each move, check for five through the stone just played."),
        N_("Loop over range(len(moves)). A move's number is its index plus 1."),
    ],
)
