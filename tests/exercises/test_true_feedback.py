"""Answers that a nearby mistake, or a lucky repair, could describe untruly."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.exercises.feedback.differences import _between
from gomoku_lesson.exercises.feedback.python_errors import slip_in
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program.adapting import adapted
from gomoku_lesson.running import Problem
from tests.exercises.answer_bank import Answer, answers

WINS_ARRAY = """
def wins_array(rows, cols, connect):
    lines = []
    for d_row, d_col in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        for row in range(rows):
            for col in range(cols):
                line = my.line_points(row, col, d_row, d_col, connect)
                end_row, end_col = line[-1]
                if end_row < rows and 0 <= end_col < cols:
                    lines.append(line)
    wins = [[[False] * len(lines) for col in range(cols)] for row in range(rows)]
    for k in range(len(lines)):
        for row, col in lines[k]:
            wins[row][col][k] = True
    return wins
"""
HANDLE_CLICK = """
def handle_click(state, row, col):
    if state["over"] and state["board"][row][col] == EMPTY:
        state["board"][row][col] = state["turn"]
        state["turn"] = 3 - state["turn"]
"""
CACHED_MINIMAX = """
@functools.cache
def minimax(game):
    if game.is_over:
        return my.end_value(game)
    values = []
    for move in game.empty_points():
        game.play(move)
        values.append(minimax(game))
        game.undo()
    return max(values) if game.to_move == BLACK else min(values)
"""
LABELS = """
def button_labels(board):
    return [["X", "O", "."][point] for row in board for point in row]
"""
TWO_SLIPS = """
def make_board(rows, cols):
    board = []
    for _ in range(rows):
        board.append([EMPTY] * rows)
        return board
"""
CHANGES_SCORES = """
def best_point(scores, board):
    for row in range(len(board)):
        for col in range(len(board[0])):
            if board[row][col] != EMPTY:
                scores[row][col] = -1
    top = max(map(max, scores))
    return next((r, row.index(top)) for r, row in enumerate(scores) if top in row)
"""


def function(source):
    name = source.split("def ")[1].split("(")[0]
    return Answer(name, "wrong", source, has_source=True).function()


def checked(source):
    answer = function(source)
    return verdict(EXERCISES[answer.__name__], answer)


@pytest.mark.parametrize(
    ("source", "ids"),
    [
        (WINS_ARRAY.replace("[row][col][k]", "[k][row][col]"), ["axes_order"]),
        (WINS_ARRAY.replace("rows and 0", "rows or 0"), ["and_or_mixed_up"]),
        (WINS_ARRAY.replace("[col][k] =", "[col] ="), ["index_missing"]),
        (HANDLE_CLICK, ["test_reversed"]),
        (CACHED_MINIMAX, ["cached_result"]),
        (LABELS, ["items_in_wrong_order"]),
        (TWO_SLIPS, ["wrong_variable", "returns_too_early"]),
        (
            "def five_in_list(cells, c): return [c] * 5 in cells",
            ["whole_list_looked_for"],
        ),
        (
            "def across_lines(rows, cols, n): return list(range(my.count_starts))",
            ["call_forgotten"],
        ),
        (
            "def across_lines(rows, cols, n):\n"
            "    return sorted({(r, c) for r in range(rows) for c in range(cols)})",
            ["nesting_too_shallow"],
        ),
    ],
)
def test_the_true_cause_is_named(source, ids):
    result = checked(source)
    assert list(result.mistakes) == ids, result
    assert "broadcast" not in result.message


def test_a_missing_import_is_no_misspelling():
    answer = function("def best_value(tree, my_turn): return -inf")
    answer.__globals__["In"] = []
    assert "from math import inf" in verdict(EXERCISES["best_value"], answer).message


def test_a_changed_argument_is_spelt_out():
    facts = dict(checked(CHANGES_SCORES).facts)
    assert (facts["scores[1][1] should be"], facts["scores[1][1] is"]) == ("9", "-1")


def test_arrays_that_read_the_same_are_told_apart_by_a_line():
    source = WINS_ARRAY.replace("(1, 1), (1, -1)", "(1, 1), (1, 1)")
    facts = dict(checked(source).facts)
    assert facts["Expected"] == facts["Yours"]
    assert facts["A line that you are missing"] == "[(0, 2), (1, 1), (2, 0)]"


@pytest.mark.parametrize("words", ["iterable", "a container or iterable"])
def test_every_python_version_words_an_error_its_own_way(words):
    error = Problem("TypeError", f"TypeError: argument of type 'int' is not {words}")
    assert slip_in(error).id == "number_for_list"


@pytest.mark.parametrize("edit", ["[::-1]", " if col + n * d_col >= 0 else []"])
def test_line_points_must_keep_its_order_and_its_points_off_the_board(edit):
    assert not checked(
        "def line_points(row, col, d_row, d_col, n):\n"
        f"    return [(row + i * d_row, col + i * d_col) for i in range(n)]{edit}"
    )


def test_a_wrong_earlier_function_is_named():
    answer, right = function(WINS_ARRAY), EXERCISES["line_points"].reference
    answer.__globals__["my"] = SimpleNamespace(line_points=lambda *a: right(*a)[::-1])
    result = verdict(EXERCISES["wins_array"], answer)
    assert result.mistakes == ("earlier_function_wrong",)
    assert ("Wrong function", "my.line_points") in result.facts


def later_uses():
    for name, exercise in EXERCISES.items():
        helpers = "".join(exercise.answer().texts[1:])
        for earlier in answers("right"):
            if f"def {earlier.exercise}(" in helpers:
                yield pytest.param(name, earlier, id=f"{name} {earlier.exercise}")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "earlier"), list(later_uses()))
def test_a_worked_answer_passes_with_every_accepted_earlier_answer(name, earlier):
    """As `my` runs it: adapted to take lists, and to give plain results."""

    exercise, theirs = EXERCISES[earlier.exercise], earlier.function()
    theirs = adapted(exercise, theirs, verdict(exercise, theirs).arrays)
    later = replace(EXERCISES[name].answer()).function()
    setattr(later.__globals__["my"], earlier.exercise, theirs)
    assert verdict(EXERCISES[name], later).passed


def test_a_number_left_by_another_cell_is_named():
    answer = function(
        "def across_lines(rows, cols, n):\n"
        "    return [[(row, c + i) for i in range(n)] for c in range(cols - n + 1)]"
    )
    answer.__globals__["row"] = 2
    assert verdict(EXERCISES["across_lines"], answer).mistakes == ("outside_variable",)


def test_an_unknown_name_is_shown_beside_the_functions_own():
    result = checked("def count_starts(length, connect): return size - connect")
    assert ("Names that have a value", "length, connect") in result.facts


def test_an_error_in_an_earlier_function_shows_the_call_first():
    answer = function("def count_lines(rows, cols, n): return my.starts([rows], n)")
    starts = function("def count_starts(length, n): return length - n + 1")
    answer.__globals__["my"] = SimpleNamespace(starts=starts)
    labels = [label for label, _text in verdict(EXERCISES["count_lines"], answer).facts]
    assert labels[-2:] == ["Line 1, in count_lines", "Line 1, in count_starts"]


def test_the_difference_in_a_text_or_a_dictionary_is_named():
    assert "'0 to move'" in _between("O to move", "0 to move")[0]
    assert "'turn'" in _between({"over": 0, "turn": 1}, {"over": 0, "turn": "X"})[0]
