import pickle

import cloudpickle
import pytest

from gomoku_lesson import GomokuError, check, my
from gomoku_lesson.learner_folder import mark_folder
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from tests.bare_python import run_bare

BOARD = "def make_board(rows, cols):\n    return [[EMPTY] * cols for _ in range(rows)]"


def test_every_exercise_has_a_cell():
    assert set(exercise_cells()) == set(EXERCISES)


@pytest.mark.parametrize("name", ["make_board", "is_win", "wins_array", "point_score"])
def test_a_stand_in_cannot_pass_for_the_learner(outside, name):
    result = check(name, getattr(my, name))
    assert not result.passed
    assert "the answer that you are writing" in result.message
    assert getattr(my, name).is_stand_in


def test_outside_a_folder_the_kernel_remembers_and_nothing_is_written(outside):
    assert outside.value("my.make_board(1, 2)") == [[0, 0]]
    assert outside.shown == ["Using the course's make_board, standing in for yours."]
    assert "my_gomoku" not in outside.answer("make_board", BOARD)
    outside.run("for _n in range(3): my.place_stone(my.make_board(3, 3), 0, 0, BLACK)")
    assert outside.shown == ["Using your make_board, and the course's place_stone."]
    assert "✓ make_board" in repr(outside.value("my.show()"))
    outside.run('hint("is_win"); starter("is_win"); progress()')
    assert list(outside.file.parent.iterdir()) == []
    outside.restart()
    assert my.make_board.is_stand_in


def test_a_function_outlasts_the_kernel(learner):
    learner.keep("make_board", BOARD)
    learner.restart()
    assert learner.value("my.make_board(2, 1)") == [[0], [0]]
    assert learner.shown == ["Using your make_board."]
    assert my.make_board.__name__ == "make_board"


def test_whose_is_said_for_a_callback_but_not_for_a_check(learner):
    learner.run("def on_click(): return my.make_board(1, 1)  # not my.is_win")
    assert learner.shown == ["Using the course's make_board, standing in for yours."]
    learner.run("on_click();")
    assert len(learner.shown) == 1
    learner.run("1 + 1;")
    assert learner.shown == []
    code = "def across_lines(r, c, n): return [my.line_points(y, x, 0, 1, n) "
    code += "for y in range(r) for x in range(c - n + 1)]"
    learner.keep("across_lines", code)
    assert learner.shown == []


def test_an_answer_cannot_reach_itself_through_another(learner):
    learner.keep("line_score", "def line_score(a, b): return 0 if b else W[a]\n" + W)
    result = learner.value(
        'check("line_score", lambda a, b: SCORE)'.replace("SCORE", VIA)
    )
    assert not result.passed
    assert "W[a]" in learner.text


W = "W = [0, 220, 420, 2100, 20000]"
VIA = "my.point_score([0], [a], [b])[0]"


def test_keeping_needs_no_threads(tmp_path):
    mark_folder(tmp_path)
    (tmp_path / "answer.py").write_text(f"EMPTY = 0\n{BOARD}\n", "utf-8")
    source = """
import runpy
from gomoku_lesson import check, my
check("make_board", runpy.run_path("answer.py")["make_board"])
assert not my.make_board.is_stand_in
"""
    run_bare(source, tmp_path)
    assert BOARD in (tmp_path / "my_gomoku.py").read_text("utf-8")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(GomokuError, match="Did you mean 'make_board'"):
        my.makeboard(3, 3)
    assert not hasattr(my, "_repr_html_")


def test_a_function_can_be_sent_to_a_matchs_worker(learner):
    learner.keep("make_board", BOARD)
    sent = pickle.loads(cloudpickle.dumps(my.make_board))
    assert (sent.__name__, sent(1, 1)) == ("make_board", [[0]])


def test_a_forgotten_print_is_named_when_it_passes_and_where_it_floods(learner):
    noisy = f"{W}\ndef weigh(n):\n    print(n)\n    return W[n]\n"
    noisy += "def line_score(a, b): return 0 if b else weigh(a)"
    assert "Your line_score has a print" in learner.keep("line_score", noisy)
    learner.restart()
    caller = """
        def point_score(lines, a, b):
            attack = sum(my.line_score(a[k], b[k]) for k in lines)
            worth = [0, 200, 400, 2000, 10000]
            return attack, sum(worth[b[k]] for k in lines if not a[k])"""
    assert "print" not in learner.keep("point_score", caller)
    learner.value(VIA.replace("[a], [b]", "[1], [0]"))
    assert "Your line_score has a print" in learner.shown[0]
    assert "Your point_score has" not in learner.shown[0]
    assert "print" not in learner.keep("line_score", noisy.replace("print(n)", "pass"))
    learner.value("my.line_score(1, 0)")
    assert learner.shown == ["Using your line_score."]


def test_a_broken_file_does_not_make_the_program_look_finished(learner):
    learner.keep("make_board", BOARD)
    before = learner.value("my.show()")
    learner.edit("def make_board(", "def make_board((")
    after = learner.value("my.show()")
    assert "cannot be used" in repr(after)
    assert "You wrote" not in after.headline
    assert [list(x) for x in after.rows.values()] == [
        list(x) for x in before.rows.values()
    ]
    assert repr(after).count("✓") == 1
