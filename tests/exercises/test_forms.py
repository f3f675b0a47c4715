"""What passes must work where it is used, whichever form it was written for."""

import copy

import numpy as np
import pytest

from gomoku_lesson import BLACK, WHITE, check, is_win, win_lines
from gomoku_lesson.exercises.catalogue import EXERCISES
from gomoku_lesson.exercises.runner.forms import usable
from tests.exercises.answer_bank import answers

MANY_RIGHT_RESULTS = {"best_point", "careful_player", "make_handlers", "wins_array"}


def as_arrays(value):
    if isinstance(value, dict):
        return value | {"board": np.array(value["board"])}
    return np.array(value) if isinstance(value, list) and value else value


def listed(value):
    if isinstance(value, dict):
        return {key: listed(item) for key, item in value.items()}
    return value.tolist() if isinstance(value, np.ndarray) else value


@pytest.mark.parametrize(
    "answer",
    [a for a in answers("right") if a.exercise not in MANY_RIGHT_RESULTS],
    ids=lambda answer: answer.exercise,
)
def test_a_right_answer_does_what_the_model_does_in_either_form(answer):
    exercise = EXERCISES[answer.exercise]
    function = usable(exercise, answer.function())
    model = usable(exercise, exercise.model, arrays=False)
    forms = [listed] if answer.exercise == "best_value" else [listed, as_arrays]
    for case in exercise.smallest_first[:12:3]:
        wanted = copy.deepcopy(case)
        expected = model(*wanted.values())
        for form in forms:
            given = {name: form(value) for name, value in copy.deepcopy(case).items()}
            got = function(*given.values())
            assert type(got) is type(expected)
            if answer.exercise == "down_wins":
                assert got.shape == expected.shape
            else:
                assert repr(got) == repr(expected)
            for name in exercise.changes:
                assert listed(given[name]) == wanted[name]


def test_a_referee_for_arrays_that_says_none_for_no():
    def answer(board, row, col, color):
        return (board[row, col] == color and is_win(board, row, col, color)) or None

    result = check("is_win", answer)
    referee = usable(EXERCISES["is_win"], answer, result.arrays)
    assert referee([[BLACK] * 5], 0, 2, BLACK) is True
    assert referee([[BLACK] * 5], row=0, col=2, color=WHITE) is False


@pytest.mark.parametrize(
    "answer", [a for a in answers("right") if a.exercise == "game_result"]
)
def test_game_result_takes_the_packages_lines(answer):
    game_result = usable(EXERCISES["game_result"], answer.function())
    moves = [(row, col) for col in range(5) for row in (7, 0)]
    assert game_result(moves, win_lines(15).tolist(), 15) == "black"
