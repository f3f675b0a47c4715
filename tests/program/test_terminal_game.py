import copy
import re

import numpy as np
import pytest

from gomoku_lesson import Game, my, set_language, win_lines, wins_array
from gomoku_lesson.editions.answers import teacher_source
from gomoku_lesson.exercises import readers
from gomoku_lesson.lessons.built import exercise_cells
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.program.layout import game_exercises
from gomoku_lesson.program.stand_ins import stand_in
from gomoku_lesson.program.templates.adapters import to_lists
from tests.exercises.answer_bank import answers

EVERY_POINT = "".join(f"{row} {col}\n" for row in range(15) for col in range(15))


def replayed(output, typed=EVERY_POINT):
    """The game as the package's own rules see it."""
    game = Game()
    replies = re.findall(r"played (\d+) (\d+)", output)
    for row, col in (map(int, line.split()) for line in typed.splitlines()):
        if game.board[row][col] == 0:
            game.play((row, col))
            game.play(tuple(map(int, replies.pop(0))))
            if not replies:
                return game
    raise AssertionError(output)


def assert_the_program_wins(output):
    assert "O wins" in output or "O 赢了" in output  # as the learner words it
    game = replayed(output)
    assert game.is_over and game.winner == 2


def test_the_stand_ins_play_with_no_package_and_no_numpy(learner):
    assert "python my_gomoku.py" in repr(learner.value("my.show()"))
    assert_the_program_wins(learner.terminal(EVERY_POINT))


def test_a_game_can_be_drawn_or_won(learner):
    learner.run("my.show()")
    learner.edit("BOARD_SIZE = 15", "BOARD_SIZE = 5")
    learner.edit(
        "max(attack, defence) + len(lines)", "0"
    )  # so it takes the first empty point
    # O fills the rows from the top, and these leave both colours on every line.
    moves = "01 04 10 12 13 22 24 30 33 34 40 41 43 44"
    assert "A draw" in learner.terminal("".join(f"{r} {c}\n" for r, c in moves.split()))
    assert "X wins" in learner.terminal("4 0\n4 1\n4 2\n4 3\n4 4\n")


def test_bad_input_and_undo(learner):
    learner.keep("line_score", "line_score = lambda a, b: (not b) * W[a]\n" + W)
    output = learner.terminal("undo\n\nhello\n15 0\n-1 3\nh8\n7，7\nundo\n(7, 7)\n")
    assert "from 0 to 14" in output
    assert output.count("Type a row and a column") == 4
    assert output.count("The point 7 7 is taken") == 1
    first, again = re.findall(r"played \d+ \d+", output)
    assert first == again
    assert output.endswith("Goodbye!\n")


W = "W = [0, 220, 420, 2100, 20000]"


def test_a_later_answer_may_use_the_package_and_the_game_still_runs(learner):
    code = """
        def winning_points(board, color):
            found = set()
            for line in win_lines((len(board), len(board[0]))).tolist():
                cells = [board[r][c] for r, c in line]
                if cells.count(color) == 4 and EMPTY in cells:
                    found.add(tuple(line[cells.index(EMPTY)]))
            return found"""
    learner.keep("winning_points", code)
    assert my.winning_points([[0, 1, 1, 1, 1, 0], [0] * 6, [0] * 6], 1) == [
        (0, 0),
        (0, 5),
    ]
    assert "Your program played" in learner.terminal("7 7\n")


def test_answers_for_arrays_change_lists_in_place(learner):
    code = """
        def add_stone(counts, lines):
            counts[lines] += 1
            return (counts[lines] >= 5).any()"""
    learner.keep("add_stone", code)
    for counts in ([4, 0], np.array([4, 0])):
        assert my.add_stone(counts, [0]) is True
        assert list(counts) == [5, 0]
    learner.run("my.show()")
    assert_the_program_wins(learner.terminal(EVERY_POINT, packages=True))


def assert_does_its_job(name):
    """Through `my`, given lists or arrays, it gives plain values that are right."""
    exercise = EXERCISES[name]
    if name == "wins_array":
        layers = np.moveaxis(np.array(my.wins_array(9, 9, 5)), 2, 0).tolist()
        assert sorted(layers) == sorted(np.moveaxis(wins_array(9), 2, 0).tolist())
        assert len(layers) == len(win_lines(9))
    cases = exercise.smallest_first
    for number, case in enumerate(cases[: -2 : max(1, len(cases) // 6)]):
        given = copy.deepcopy(case)
        if "board" in given and number % 2:
            given["board"] = np.array(given["board"])
        got = getattr(my, name)(*given.values())
        expected = exercise.reference(*copy.deepcopy(case).values())
        if name != "make_handlers" and exercise.read is not readers.anything:
            kinds = {type(got), type(to_lists(expected))}
            assert len(kinds) == 1 or kinds == {int, float}  # 0.0 is given as 0
            assert not re.search(r"np\.|array|<|\{(?!')|\d\.0\b", repr(got))
            assert exercise.probe or exercise.read(got) == exercise.read(expected)


@pytest.mark.slow
@pytest.mark.parametrize("answer", answers("right"), ids=lambda each: each.exercise)
def test_every_right_answer_does_its_job(learner, answer):
    if "gomoku_lesson.judge(" in answer.source:
        pytest.skip("In a lesson, the check refuses an answer that borrows its job.")
    learner.keep(answer.exercise, answer.source)
    learner.restart()
    assert_does_its_job(answer.exercise)
    if answer.exercise in game_exercises(stand_in):
        learner.run("my.show()")
        uses_numpy = "numpy" in learner.text
        assert_the_program_wins(learner.terminal(EVERY_POINT, packages=uses_numpy))


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_worked_answers_add_up_to_a_game(learner, language):
    set_language(language)
    for name, cell in exercise_cells().items():
        learner.run(cell.earlier[0])
        assert learner.run(teacher_source(cell.source)).passed
        assert f"def {name}(" in learner.text
    learner.restart()
    assert not any(getattr(my, name).is_stand_in for name in EXERCISES)
    assert "SOLUTION" not in learner.text and "my." not in learner.text
    assert {"en": "O wins", "zh": "O 赢了"}[language] in learner.terminal(EVERY_POINT)


@pytest.mark.parametrize("name", EXERCISES)
def test_every_stand_in_does_its_job(name):
    assert_does_its_job(name)
