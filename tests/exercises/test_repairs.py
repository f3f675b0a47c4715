"""Parts of the worked answer as repairs, two mistakes, and repairs that mislead."""

import ast

import pytest

from gomoku_lesson.exercises import slips
from gomoku_lesson.exercises.feedback.repairs.editing import Editor, Repair
from gomoku_lesson.exercises.feedback.repairs.patterns import rule
from gomoku_lesson.exercises.runner.syntax_trees import function_in, functions_of
from tests.exercises.test_true_feedback import checked, function

OTHER_NAMES = """
def live_lines(ours, others):
    return [n for n in range(len(ours)) if ours[n] != others[n]]
"""
REPAIR_AND_KNOWN = """
def place_stone(board, row, col, color):
    if board[row][col] == color:
        return False
    board[row][col] = color
"""
TWO_REPAIRS = """
def lines_through(wins, row, col):
    lines = []
    for k in range(len(wins)):
        if wins[row][col][k]:
            lines.append(wins[row][col][k])
    return lines
"""
JUMPS = """
def count_starts(length, connect):
    n = start = 0
    while start + connect <= length:
        n += 1
        start += connect
    return n
"""
LAST_START = """
def count_starts(length, connect):
    if length < connect:
        return 0
    last_start = length - connect
    return last_start
"""
WRONG_BASE = """
def add_up(n):
    if n == 0:
        return 1
    return add_up(n - 1) + 1
"""


def lines_blamed(source):
    return [text for label, text in checked(source).facts if label.startswith("Look")]


def test_a_rule_fills_in_what_its_letters_matched():
    code = function_in("def f(a, b):\n return max(a) + min(b - 1) + len(b)")
    repairs = rule(slips.NAME, "M(A)", "M(A, V)")(code)
    found = [ast.parse(*repair.edits.values(), mode="eval") for repair in repairs]
    right = ["max(a, a)", "max(a, b)", "min(b - 1, a)", "min(b - 1, b)"]
    assert list(map(ast.unparse, found)) == right


def test_a_wrong_test_is_found_under_other_names_and_shown_by_its_values():
    result = checked(OTHER_NAMES)
    assert result.mistakes == ("wrong_condition",)
    wrong = "when n = 0, ours[n] != others[n] gives False, but should give True"
    assert ("In this case", wrong) in result.facts
    assert "== 0" not in result.message  # the worked answer stays unseen


def test_the_right_value_is_not_taken_from_a_deeper_call():
    result = checked(
        "def highest_end(tree):\n"
        "    if not isinstance(tree, list):\n"
        "        return tree\n"
        "    values = []\n"
        "    for branch in tree:\n"
        "        values.append(branch)\n"
        "    return max(values)"
    )
    assert ("In this case", "branch gives [3, 5], but should give 5") in result.facts


def test_a_repair_can_leave_a_known_mistake():
    result = checked(REPAIR_AND_KNOWN)
    assert result.mistakes == ("wrong_condition", "wrong_report")
    assert "row=1, col=1" in dict(result.facts)["Case"]  # the one that it puts right


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (
            TWO_REPAIRS,
            ["for k in range(len(wins)):", "lines.append(wins[row][col][k])"],
        ),
        (JUMPS, ["start += connect"]),
        (LAST_START, ["return last_start"]),
        (WRONG_BASE, ["return 1", "return add_up(n - 1) + 1"]),
    ],
    ids=["two", "unused variable", "worked line", "made up for"],
)
def test_no_line_is_blamed_for_making_up_for_another(source, lines):
    assert lines_blamed(source) == lines


def test_a_repair_that_brings_in_a_known_mistake_is_not_told():
    """Without abs, the starts would go below zero. What it lacks is a test."""
    result = checked("def count_starts(length, n): return abs(length - n) + 1")
    assert result.mistakes == ("test_missing",)


def test_no_repair_puts_a_list_inside_itself():
    answer = function("def f(line):\n lines = []\n lines.append(line)\n return lines")
    [own] = functions_of(answer)
    [item] = [node for node in own.nodes(ast.Name) if node.id == "line"]

    def with_item(new):
        repair = Repair(slips.NAME, item, {item: new})
        return Editor([own], print).repaired([(own, repair)])

    assert with_item("lines") is None
    assert with_item("line + 1")(1) == [2]


def test_the_size_of_the_board_is_no_misspelling():
    result = checked("def stones_of(board, c): return [row for row in range(rows)]")
    assert "len(board)" in result.message
    assert "Did you mean" not in result.message


@pytest.mark.parametrize("arguments", ["row, col, n", "row, col, 'down', 1, n"])
def test_a_wrong_call_of_an_earlier_function_shows_the_right_one(arguments):
    result = checked(
        f"def lines_from(row, col, n): return [my.line_points({arguments})]"
    )
    assert result.mistakes == ("wrong_arguments",)
    assert "my.line_points(row, col, d_row, d_col, connect)" in result.message


def test_a_missing_step_shows_its_names_and_a_line_of_code():
    result = checked(
        "def undo_move(state):\n"
        '    """Take back the last move."""\n'
        '    if state["moves"]:\n'
        '        r, c = state["moves"].pop()\n'
        '        state.update(turn=state["board"][r][c], over=False, winner=0)'
    )
    assert result.mistakes == ("step_missing",)
    assert ("The missing code uses", "state['board'][r][c]") in result.facts
    assert "Take back" not in result.message


def test_a_slip_that_is_made_twice_shows_both_lines():
    source = "def button_to_point(i, n):\n row = n // i\n col = n % i\n return row, col"
    assert lines_blamed(source) == ["row = n // i", "col = n % i"]


def test_a_loop_that_never_changes_its_test_is_told_so():
    result = checked(
        "def make_board(rows, cols):\n board, i = [], 0\n while i < rows:\n"
        "  board.append([0] * cols)\n return board"
    )
    assert slips.NO_PROGRESS.text in result.advice


def test_one_side_counted_twice_is_no_run_that_jumps_a_gap():
    result = checked(
        "def is_win(board, r, c, color):\n"
        " ways = [(0, 1), (1, 0), (1, 1), (1, -1)]\n"
        " return any(my.count_run(board, r, c, *way, color) >= 2 for way in ways)"
    )
    assert "run_not_reset" not in result.mistakes
