"""Random cases, repairs, and advice that has to be true of the learner's code."""

import pytest

from gomoku_lesson import check
from gomoku_lesson.exercises import slips
from gomoku_lesson.exercises.dice import Dice
from gomoku_lesson.lessons.catalogue import EXERCISES
from tests.exercises.answer_bank import Answer, answers


def checked(name, body, before=""):
    source = f"{before}def {name}({', '.join(EXERCISES[name].parameters)}):\n{body}"
    function = Answer(name, "wrong", source, has_source=True).function()
    return check(name, function), function


@pytest.mark.parametrize("name", [n for n in EXERCISES if EXERCISES[n].random_case])
def test_lower_rolls_still_make_a_case_that_the_model_takes(name):
    exercise = EXERCISES[name]
    rolls = exercise.rolled(Dice(seed=1)).rolls
    assert exercise.rolled(Dice(rolls=rolls)).rolls == rolls
    for lowered in ([], [roll // 2 for roll in rolls], rolls[1:]):
        exercise.reference(*exercise.rolled(Dice(rolls=lowered)).values())


def test_a_failure_that_only_chance_finds_is_shrunk():
    result = check(
        "live_lines",
        lambda mine, theirs: [
            k for k in range(len(mine))[:6] if not mine[k] * theirs[k]
        ],
    )
    assert f"mine={[0] * 7}, theirs={[0] * 7}" in result.message
    assert "Your list leaves out 6." in result.advice
    assert result.mistake is None


ADD_STONE = (
    " won = False\n for k in lines:\n  counts[k] += 1\n  if counts[k] >= 5:\n"
    "   won = {}\n return won"
)


@pytest.mark.parametrize(
    ("name", "body", "line"),
    [
        ("add_stone", ADD_STONE.format("..."), "won = ..."),
        ("count_starts", " if ...:\n  return 0\n return length", "if ...:"),
        ("whose_turn", " for row in board:\n  ...\n return BLACK", "..."),
    ],
)
def test_a_blank_is_shown_wherever_it_is(name, body, line):
    result, _function = checked(name, body)
    assert (result.passed, result.attempted) == (False, False)
    assert result.facts[0][1] == line


def test_dots_that_stand_for_nothing_hide_no_mistake():
    result, _function = checked("count_starts", " ...\n return length - connect + 1")
    assert result.mistake == "negative_starts"


ONE_LOOP = " n = 0\n for cell in board:\n  n += cell != EMPTY\n return 1 + n % 2"
WHOLE_ROW = (
    " if board[row] != EMPTY:\n  return False\n board[row][col] = color\n return True"
)
NO_SIZE = " return sum(start <= col < start + connect for start in range(cols))"


@pytest.mark.parametrize(
    ("name", "body", "true", "untrue"),
    [
        ("whose_turn", ONE_LOOP, slips.ROW_FOR_POINT.text, "numpy"),
        ("place_stone", WHOLE_ROW, slips.ROW_FOR_POINT.text, " or B"),
        ("add_stone", ADD_STONE.format("False"), "never reports a five", "sixth"),
        ("lines_at", NO_SIZE, "past an end", "15"),
    ],
)
def test_advice_is_true_of_the_code(name, body, true, untrue):
    message = checked(name, body)[0].message
    assert true in message
    assert untrue not in message
    assert "ValueError" not in message


def test_a_misspelt_name_and_another_exercise_get_what_to_write():
    result, _function = checked("count_starts", " return lenght - connect + 1")
    assert ("Did you mean", "length") in result.facts
    result, _function = checked("lines_at", " return count_starts(cols, connect)")
    assert ("Did you mean", "my.count_starts") in result.facts


def test_an_edit_that_does_nothing_is_an_attempt():
    body = " board[row][col] = EMPTY\n for k in lines:\n  counts[k] - 1"
    result, _function = checked("take_back", body)
    assert result.attempted
    assert slips.DROPPED.text in result.advice


def test_repairs_leave_the_learners_own_things_alone():
    body = " kept = []\n kept.append(WEIGHTS)\n WEIGHTS[mine] == 7\n return theirs"
    _result, function = checked("line_score", body, "WEIGHTS = [0, 1, 2, 3, 4]\n")
    assert function.__globals__["WEIGHTS"] == [0, 1, 2, 3, 4]
    assert function.__globals__["line_score"] is function


def test_a_slip_in_a_helper_is_found_there():
    helper = "def fits(length, connect):\n return length > connect\n"
    body = " return length - connect + 1 if fits(length, connect) else 0"
    result, _function = checked("count_starts", body, helper)
    assert result.facts[0] == ("Look at line 2, in fits", "return length > connect")


@pytest.mark.parametrize(
    ("name", "body", "slip"),
    [
        (
            "place_stone",
            " point = board[row][col]\n if point:\n  return False\n point = color\n"
            " return True",
            slips.ONLY_THE_VARIABLE,
        ),
        (
            "end_value",
            " if game.winner == 0:\n  return 0\n if game.winner:\n"
            "  return 3 - 2 * game.winner",
            slips.ZERO_FOR_NONE,
        ),
        (
            "whose_turn",
            " trial = board.copy()\n n = sum(c > 0 for row in trial for c in row)\n"
            " trial[0][0] = 9\n return 1 + n % 2",
            slips.SHALLOW_COPY,
        ),
    ],
)
def test_a_slip_is_told_whatever_it_leads_to(name, body, slip):
    result, _function = checked(name, body)
    assert slip.text in result.advice


def test_the_bank_covers_the_slips():
    named = {mistake for answer in answers("wrong") for mistake in answer.mistakes}
    told_beside = {slips.ZERO_FOR_NONE.id, slips.ONLY_THE_VARIABLE.id}
    with_own_tests = {slips.EARLIER_FUNCTION.id, slips.CACHED.id}
    assert {slip.id for slip in slips.ALL} - named == told_beside | with_own_tests
