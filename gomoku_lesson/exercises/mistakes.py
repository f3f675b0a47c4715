"""Mistakes that turn up in more than one exercise. An id never changes its meaning."""

from gomoku_lesson.exercises import slips
from gomoku_lesson.exercises.exercise import Mistake
from gomoku_lesson.running.problems import WORDS

ENDLESS_LOOP = Mistake("endless_loop", WORDS["endless"])
ENDLESS_RECURSION = Mistake("endless_recursion", WORDS["RecursionError"])
TOO_SLOW = Mistake("too_slow", WORDS["slow"])
ASKS_FOR_INPUT = Mistake("asks_for_input", WORDS["input"])
CALLS_EXIT = Mistake("calls_exit", WORDS["SystemExit"])
WRONG_PARAMETERS = Mistake(
    "wrong_parameters",
    "Your function does not take the arguments that the exercise gives it.",
)
NOT_A_FUNCTION = Mistake(
    "not_a_function",
    "Give check the function itself: its name, with no brackets or quotes.",
)
PRINTS_INSTEAD = Mistake(
    "prints_instead_of_returning",
    "Your function prints its answer. People can read that, but the code that "
    "called the function gets nothing back.",
)
NO_RETURN = Mistake(
    "no_return", "Your function does some work, but never returns an answer."
)
INPUT_ALTERED = Mistake(
    "input_altered",
    "Your function changes the board or list it is given, and leaves it changed. "
    "It should only look, or put back what it tries.",
)
# By kind of problem. After one, trying more cases would only keep the learner waiting.
INTERRUPTIONS = {
    "endless": ENDLESS_LOOP,
    "MemoryError": Mistake(ENDLESS_LOOP.id, WORDS["MemoryError"]),
    "stuck": Mistake(ENDLESS_LOOP.id, WORDS["stuck"]),
    "RecursionError": ENDLESS_RECURSION,
    "slow": TOO_SLOW,
    "input": ASKS_FOR_INPUT,
    "SystemExit": CALLS_EXIT,
}
BORROWED = Mistake(
    "borrowed",
    "Your function lets a ready-made function do its work. In this exercise, "
    "you write that yourself.",
)

SWAPPED = Mistake(
    "rows_cols_swapped",
    "Rows and columns are mixed up somewhere. A square board can hide that.",
)
SIZE_15 = Mistake(
    "fixed_size",
    "One board size, such as 15, is written into your code, so other sizes fail.",
)
FIXED_CONNECT = Mistake(
    "fixed_connect",
    "Your code takes a line to be five points long, whatever connect says.",
)
WRAPS = Mistake(
    "index_wraps",
    "An index goes past the edge and comes back on the far side. In Python, "
    "index -1 is no error: it means the last item.",
)
RUNS_OFF = Mistake(
    "runs_off_board",
    "Your code steps past the last row or column, and looks for a point there.",
)
TOO_FEW = Mistake(
    "one_start_too_few",
    "Your code stops one step early: what touches the last row or column is lost.",
)
TOO_MANY = Mistake(
    "one_start_too_many",
    "There is one start too many: the last line would go past the edge.",
)
FIRST_SKIPPED = Mistake(
    "first_row_skipped",
    "The first row or column is left out. Where does Python start counting?",
)
NO_DIRECTION = Mistake(
    "direction_missing",
    "At least one direction is left out. Which ways can a line run, and does "
    "your code get to them all?",
)
DOWN_LEFT_RANGE = Mistake(
    "down_left_range",
    "The down-left lines start in the wrong columns. Such a line moves left, so "
    "on which side does it need room?",
)
TWICE = Mistake("counted_twice", "Some things are counted or listed twice.")
LINE_LENGTH = Mistake(
    "wrong_line_length", "Each line has one point too few, or one too many."
)
NEGATIVE_STARTS = Mistake(
    "negative_starts",
    "Where there is no room for a line, your number of starts goes below zero.",
)
RETURNS_EARLY = Mistake(
    "returns_too_early",
    "Your function returns before its loop has been through everything.",
)
ONE_COLOR = Mistake(
    "one_color_only", "Your code works for one colour, but not for the other."
)
ANY_COLOR = Mistake(
    "any_stone_counts", "Stones of both colours are counted as if they were alike."
)
NOT_RESET = Mistake(
    "run_not_reset",
    "Your count goes on past a gap or an opponent's stone, which ends a run.",
)
ONE_WAY = Mistake(
    "counts_one_way",
    "In at least one direction, you count only one way from the stone. But it can be "
    "in the middle of a run.",
)
EXACTLY_FIVE = Mistake(
    "exactly_five_only",
    "A run longer than five is missed. Under these rules it wins too.",
)
FOUR_WINS = Mistake("four_is_enough", "Four stones are counted as a five.")
NEEDS_SIX = Mistake(
    "needs_six", "Five stones are not enough for your code: it waits for a sixth."
)
POINT_UNSEEN = Mistake(
    "point_not_checked",
    "Your code looks at the neighbours, but not at what the point itself holds.",
)
OCCUPIED = Mistake(
    "occupied_point_accepted",
    "A point that already holds a stone is treated as if it were free.",
)
OCCUPIED_ONE_COLOR = Mistake(
    "occupied_by_one_color",
    "Your test for a taken point notices the stones of one colour only.",
)
AFTER_THE_END = Mistake("play_after_win", "Moves still count after somebody has won.")
DEAD_LINES = Mistake(
    "dead_line_counts",
    "A line that holds both colours still counts, though nobody can win on it.",
)
OFF_BY_ONE = Mistake(
    "off_by_one", "Your answers are off by one. Does this count start at 0 or at 1?"
)
SHARED_ROWS = Mistake(
    "shared_rows",
    "One list is used in several places, such as for every row, so a change in one "
    "place shows up in the others.",
)
TURNS_REVERSED = Mistake(
    "turns_reversed", "The turns are the wrong way round. Who plays first?"
)

IN_ANY_EXERCISE = (
    ENDLESS_LOOP,
    ENDLESS_RECURSION,
    TOO_SLOW,
    ASKS_FOR_INPUT,
    CALLS_EXIT,
    WRONG_PARAMETERS,
    NOT_A_FUNCTION,
    PRINTS_INSTEAD,
    NO_RETURN,
    INPUT_ALTERED,
    BORROWED,
    *(SIZE_15, NEGATIVE_STARTS, OCCUPIED),  # saved marks may have these for any
    *slips.ALL,
)
