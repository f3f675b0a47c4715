import re

import pytest

from gomoku_lesson import GomokuError, watch
from gomoku_lesson.exercises.checking import verdict
from gomoku_lesson.exercises.feedback.result import Failure, Result
from gomoku_lesson.exercises.feedback.watch_button import failures
from gomoku_lesson.lessons.catalogue import find
from gomoku_lesson.widgets.watching.failed_case import record_failure
from gomoku_lesson.widgets.watching.recording import Replay
from tests.exercises.answer_bank import Answer
from tests.exercises.conftest import no_hurry  # noqa: F401
from tests.widgets.test_watch import defined

DOWN = [[[True, False], [False, True]], [[True, False], [False, True]]]


def opening(source, arguments, expected=None, **after):
    """The line, the variables and the words of the step that it opens at."""
    failure = Failure(defined(source), lambda: eval(arguments), expected, after)
    _result, recording = record_failure(failure)
    replay, at = Replay(recording), recording["start"]
    variables = {n: replay.decode(v, {}) for n, v in replay.variables(at).items()}
    return replay.steps[at][1], variables, recording["note"]


@pytest.mark.parametrize(
    "empty", ["np.zeros((2, 2, 2), bool)", "np.zeros((2, 2, 2), bool).tolist()"]
)
def test_a_wins_array_opens_at_the_write_that_spoils_a_layer(empty):
    source = f"""def f():
    wins = {empty}
    for col in range(2):
        for row in range(2):
            wins[row][col][1] = True
    return wins"""
    # Its first line has another number than ours, and that is no fault.
    line, variables, words = opening(source, "{}", DOWN)
    assert (line, variables["row"], variables["col"]) == (5, 0, 1)
    assert "layer 1" in words


def test_a_list_opens_at_its_first_wrong_item_and_order_is_not_blamed():
    source = """def f():
    lines = []
    for col in [1, 0, 2, 3]:
        lines.append([[1, col], [0, col]])
    return lines"""
    expected = [[(0, 0), (1, 0)], [(0, 1), (1, 1)]]
    line, variables, words = opening(source, "{}", expected)
    assert (line, variables["col"]) == (4, 2)
    assert words == "The right answer does not have [[1, 2], [0, 2]]."


def test_an_item_is_not_blamed_while_it_is_still_right():
    source = """def f():
    lines, line = [], [(0, 0), (0, 1)]
    lines.append(line)
    line.append((0, 2))
    return lines"""
    assert opening(source, "{}", [[(0, 0), (0, 1)]])[0] == 4


def test_a_result_that_is_filled_in_is_compared_place_by_place():
    source = "def f():\n    b = [0, 0]\n    b[0] = 7\n    return b"
    line, _variables, words = opening(source, "{}", [0, 7])
    assert (line, words) == (3, "In the right answer, b[0] ends as 0.")


def test_a_changed_argument_opens_at_the_entry_that_ends_wrong():
    source = """def f(counts):
    for k in range(3):
        counts[k] += k"""
    line, variables, words = opening(source, "{'counts': [0, 0, 0]}", counts=[0, 1, 1])
    assert (line, variables["k"]) == (3, 2)
    assert "counts[2] ends as 1." in words


def test_an_argument_that_is_put_back_is_not_blamed():
    source = """def f(board):
    board[0][0] = 1
    board[0][0] = 0
    board[0][1] = 1
    return 5"""
    line, _variables, words = opening(source, "{'board': [[0, 0]]}", 5)
    assert line == 4
    assert "leave board as it was" in words


def test_otherwise_it_opens_at_the_error_or_the_return():
    source = "def f(n):\n    m = 1 // n\n    return m"
    assert opening(source, "{'n': 0}", 7)[0] == 2
    assert opening(source, "{'n': 1}", 7)[0] == 3


def test_at_the_return_it_says_what_was_expected():
    assert opening("def f():\n    return 1", "{}", 7)[2].endswith("returns 7.")
    words = opening("def f(b):\n    pass", "{'b': [0, 0]}", b=[0, 1])[2]
    assert words == "In the right answer, b ends as [0, 1]."


@pytest.mark.parametrize("name", ["clickable_game", "computer_game", "make_handlers"])
def test_the_clicks_of_a_case_are_watched_too(name):
    source = """def f(window, rows, cols):
    def click(index):
        return index
    window.add_grid(rows, cols, click)
    window.add_button("Undo", lambda: None)
    window.show(["."] * rows * cols, "X to move")"""
    if name == "make_handlers":
        source = """def f(rows, cols, on_point):
    def click(button):
        on_point(0, 0)
    return [click] * rows * cols"""
    shown = watch(verdict(find(name), defined(source)))
    assert shown.steps[-1].function == "click"
    assert "check expected" in repr(shown)


def test_one_of_several_right_results_is_not_called_the_right_answer():
    answer = defined("def f(scores, board):\n    return 0, 0")
    assert "The check expected: " in repr(watch(verdict(find("best_point"), answer)))


def watched(name, source):
    answer = Answer(name, "wrong", source, has_source=True).function()
    recording = record_failure(verdict(find(name), answer).failure)[1]
    return Replay(recording), recording["start"]


def test_it_opens_at_the_first_step_that_a_repair_changes():
    source = """def five_in_list(cells, color):
    run = 0
    for cell in cells:
        run = run + 1 if cell == color else 0
        if run > 5:
            return True
    return False"""
    replay, at = watched("five_in_list", source)
    assert (replay.steps[at][1:3], replay.variables(at)["run"]) == ([5, "false"], 5)


def test_the_functions_of_earlier_exercises_are_stepped_over():
    source = "def count_lines(rows, cols, n):\n    return my.count_starts(rows, n)"
    replay, _at = watched("count_lines", source)
    assert [each["name"] for each in replay.functions] == ["count_lines"]


def test_a_failed_check_has_a_stable_button_for_its_own_function():
    def key_of(function):
        html = verdict(find("count_starts"), function)._repr_html_()
        return re.search(r'data-case="(\d+)".*>Watch this case<', html)[1]

    one, other = (defined(f"def f(a, b):\n    return {e}") for e in ("a - b", "-b + a"))
    assert key_of(one) == key_of(one) != key_of(other)
    assert failures[key_of(one)].function is one
    assert watch(verdict(find("count_starts"), one)).steps[-1].line == 2


def test_a_passed_check_has_nothing_to_watch():
    result = Result("make_board", "It is right.", passed=True)
    assert "button" not in result._repr_html_()
    with pytest.raises(GomokuError, match="no failing case"):
        watch(result)
