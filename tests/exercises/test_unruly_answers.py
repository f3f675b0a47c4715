"""Answers that loop, exit, ask, print or crash must cost a moment and nothing more."""

import builtins
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest

from gomoku_lesson import check
from gomoku_lesson.exercises.runner import trials
from gomoku_lesson.lessons.catalogue import EXERCISES
from tests.running.unruly import ENDLESS as LOOPS


def written(body):
    names = {}
    exec(compile(f"def f(rows, cols):\n {body}", "<cell>", "exec"), names)
    return names["f"]


def surroundings():
    return sys.stdout, sys.stderr, builtins.input, sys.gettrace(), threading.enumerate()


@pytest.mark.parametrize("body", LOOPS)
def test_an_endless_loop_is_stopped_and_leaves_nothing_behind(body, capsys):
    before = surroundings()
    result = check("make_board", written(body))
    assert result.mistake == "endless_loop"
    assert ", in f" in result.message
    assert len(repr(result)) < 2000
    assert surroundings() == before
    assert capsys.readouterr() == ("", "")


def test_checks_work_side_by_side_off_the_main_thread():
    answers = [written(LOOPS[4]), lambda r, c: np.zeros((r, c)), written(LOOPS[1])]
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda answer: check("make_board", answer), answers))
    assert [r.mistake for r in results] == ["endless_loop", None, "endless_loop"]
    assert results[1].passed


def test_a_list_that_doubles_is_stopped_by_its_memory(monkeypatch):
    monkeypatch.setattr(trials, "MEGABYTES", 10)
    body = "rows = [0]\n while len(rows) < 1e8:\n  rows += rows\n return 1"
    assert check("make_board", written(body)).mistake == "endless_loop"


def test_an_answer_that_waits_is_left_behind_and_ends_when_it_wakes(monkeypatch):
    monkeypatch.setattr(trials, "SECONDS", 0.01)
    monkeypatch.setattr(trials, "SECONDS_PER_POINT", 0)
    alarm, threads, went_on = threading.Event(), [], []

    def waits(rows, cols):
        threads.append(threading.current_thread())
        alarm.wait()
        went_on.append(True)

    assert check("make_board", waits).mistake == "endless_loop"
    alarm.set()
    threads[0].join()
    assert not went_on


def test_an_answer_that_is_slow_on_every_case_is_told_so(monkeypatch):
    monkeypatch.setattr(trials, "TOTAL_SECONDS", 0.02)
    assert check("is_win", lambda *_: time.sleep(0.01)).mistake == "too_slow"


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("import sys; sys.exit(1)", "calls_exit"),
        ("exit()", "calls_exit"),
        ("input('Rows? ')", "asks_for_input"),
        ("while True:\n  try: input()\n  except: pass", "asks_for_input"),
        ("return f(rows, cols)", "endless_recursion"),
        ("raise KeyboardInterrupt", None),
        ("import itertools; return itertools.count()", None),
    ],
)
def test_other_ways_out(body, mistake):
    result = check("make_board", written(body))
    assert (result.passed, result.mistake) == (False, mistake)
    assert not sys.stdin.closed


def test_ipythons_exit_does_not_reach_the_shell():
    from IPython.core.autocall import ZMQExitAutocall

    class Shell:
        def ask_exit(self):
            pytest.fail("the kernel would have ended")

    leave = ZMQExitAutocall(Shell())
    assert check("make_board", lambda rows, cols: leave()).mistake == "calls_exit"


def test_another_threads_output_is_not_swallowed(capsys):
    def answer(rows, cols):
        print("mine")
        other = threading.Thread(target=print, args=["theirs"])
        other.start()
        other.join()

    assert "Printed: mine" in check("make_board", answer).message
    assert set(capsys.readouterr().out.split()) == {"theirs"}


def test_an_error_points_at_the_learners_innermost_line():
    def helper(rows):
        return np.stack([[0] * rows, []])

    message = check("make_board", lambda rows, cols: helper(rows)).message
    line = helper.__code__.co_firstlineno + 1
    assert f"Line {line}, in helper: return np.stack([[0] * rows, []])" in message
    assert "ValueError" in message
    assert ".py" not in message


def test_check_inside_the_answer_is_explained():
    def answer(rows, cols):
        check("make_board", answer)

    assert "not inside it" in check("make_board", answer).message


def test_a_board_that_the_learner_keeps_is_left_as_it_was():
    kept = [[0] * 3 for _ in range(3)]
    assert check("make_board", lambda rows, cols: kept).mistake == "board_reused"
    assert kept == [[0] * 3] * 3


class Awkward:
    def __repr__(self):
        raise RuntimeError

    __bool__ = __iter__ = __repr__


NONSENSE = [
    *(7, -1.5, float("nan"), 10**5000, "<b>", b"x", {}, {1: 2}, [], [[]], [[[]]]),
    *([None], (0.5, 1), (99, -99), [(0.5, 1)], [[(0, 0), (0, 0)]], [[1, 2], [3]]),
    *([[(1, 9e99)]], np.ones((2, 2)), np.array(1), [[[1]]], object, Awkward()),
]


@pytest.mark.parametrize("name", EXERCISES)
def test_nonsense_never_passes_and_never_breaks_the_check(name):
    # Exercises share their readers, so each takes its turn at a third of the values.
    for value in NONSENSE[list(EXERCISES).index(name) % 3 :: 3]:
        result = check(name, lambda *_, value=value: value)
        assert not result.passed
        assert "0x" not in repr(result)


@pytest.mark.parametrize("name", ["place_stone", "handle_click", "count_run"])
@pytest.mark.parametrize("junk", [None, "X", [], np.ones(3), 7])
def test_junk_left_in_an_argument_never_breaks_the_check(name, junk):
    def spoils(first, *rest):
        first["board" if isinstance(first, dict) else 0] = junk

    assert "is not right yet" in repr(check(name, spoils))


def test_a_right_answer_that_does_far_too_much_still_passes():
    def has_five(board, color):
        rows, cols = len(board), len(board[0])
        for row, col in product(range(rows), range(cols)):
            for d_row, d_col in (0, 1), (1, 0), (1, 1), (1, -1):
                if row + 4 * d_row < rows and 0 <= col + 4 * d_col < cols:
                    run = [board[row + i * d_row][col + i * d_col] for i in range(5)]
                    if run == [color] * 5:
                        return True
        return False

    def double_fours(board, color):
        points = product(range(len(board)), range(len(board[0])))
        empty, found = [(r, c) for r, c in points if not board[r][c]], []
        for move in empty:
            wins = 0
            for reply in set(empty) - {move}:
                trial = [list(row) for row in board]
                trial[move[0]][move[1]] = trial[reply[0]][reply[1]] = color
                wins += has_five(trial, color)
            found += [move] * (wins >= 2)
        return found

    assert check("double_fours", double_fours).passed
