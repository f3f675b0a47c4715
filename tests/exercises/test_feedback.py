"""What the learner sees: results, hints and errors."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from gomoku_lesson import BLACK, GomokuError, check, hint, is_win, win_lines
from gomoku_lesson.exercises import mistake_text
from gomoku_lesson.exercises.feedback.repairs import search
from gomoku_lesson.exercises.mistakes import IN_ANY_EXERCISE
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.lessons.worked import with_answer
from gomoku_lesson.players import classic, classic_scores
from tests.exercises.answer_bank import answers

DOCS = Path(__file__).parents[2] / "docs"


def never_white(board, row, col, color):
    return color == 1 and is_win(board, row, col, color)


def test_the_smallest_failing_board_is_shown_as_text_and_as_a_picture():
    result = check("is_win", never_white)
    assert not result
    result.notes = []  # where to find help
    assert repr(result).splitlines()[2:] == [
        "Case: is_win(board, row=1, col=2, color=WHITE)",
        "Expected: True",
        "Yours: False",
        "",
        "The ring marks the point asked about.",
        "   0  1  2  3  4",
        " 0 .  .  .  .  .",
        " 1 O  O (O) O  O",
        " 2 .  .  .  .  .",
    ]
    html = result._repr_html_()
    assert re.search(r'<img src="data:image/png[^"]+" alt="[^"]*White: \(1,0\)', html)
    assert html == replace(check("is_win", never_white), notes=[])._repr_html_()


def test_a_pass_has_no_picture():
    result = check("is_win", is_win)
    assert result
    assert "<img" not in result._repr_html_()


@pytest.mark.parametrize("name", EXERCISES)
def test_every_exercise_can_draw_its_feedback(name, monkeypatch):
    monkeypatch.setattr(search, "SECONDS", 0)
    answer = next(answer for answer in answers("wrong") if answer.exercise == name)
    result = check(name, answer.function())
    assert result._repr_html_().count("<img") == len(result.sketches)
    assert result.sketches or "board" not in EXERCISES[name].parameters


def test_the_learners_text_stays_text():
    def raises(rows, cols):
        print("<script>print</script>")
        raise ValueError("<script>error</script>")

    for answer in (raises, lambda rows, cols: "<script>value</script>"):
        html = check("make_board", answer)._repr_html_()
        assert "<script" not in html
        assert "&lt;script&gt;" in html


def test_mending_one_of_two_bugs_is_an_attempt():
    def read_moves(text, rows):
        return [(rows - int(n[1]), ord(n[0]) - 97) for n in text.lower().split()]

    result = check("read_moves", read_moves)
    assert (result.attempted, result.mistakes) == (True, ("one_digit_rows",))


def test_numpys_ellipsis_is_not_a_blank():
    assert check("is_win", lambda board, *_: board[..., 0, 0, 0]).attempted


def test_calling_the_function_instead_of_passing_it():
    result = check("make_board", [[0]])
    assert result.mistake == "not_a_function"
    assert "make_board(rows, cols)" in result.message


@pytest.mark.parametrize("ask", [hint, lambda name: check(name, is_win)])
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("iswin", "Did you mean 'is_win'"),
        ("zzz", "make_board, "),
        (5, "in quotes"),
    ],
)
def test_an_unknown_id_gets_help(ask, name, message):
    with pytest.raises(GomokuError, match=message):
        ask(name)


def test_check_wants_the_name_before_the_function():
    with pytest.raises(GomokuError, match="in quotes"):
        check(is_win, "is_win")


def test_mistake_text():
    assert "one colour" in mistake_text("is_win", "one_color_only")
    assert "stopped" in mistake_text("is_win", "endless_loop")
    with pytest.raises(GomokuError, match="no mistake called 'shared_rows'"):
        mistake_text("is_win", "shared_rows")


def test_the_docs_list_exactly_the_ids_in_use():
    table = (DOCS / "teacher/mistakes.md").read_text("utf-8")
    listed = set(re.findall(r"`(\w+)`", table))
    own = [mistake for each in EXERCISES.values() for mistake in each.mistakes]
    assert listed == {mistake.id for mistake in (*own, *IN_ANY_EXERCISE)}


def test_the_docs_example_of_a_new_exercise_works(monkeypatch):
    names = {}
    page = (DOCS / "contributor/checks.md").read_text("utf-8")
    exec(re.findall("```python\n(.*?)```", page, re.S)[-1], names)
    monkeypatch.setitem(EXERCISES, "live_lines", with_answer(names["LIVE_LINES"]))
    assert check(
        "live_lines", lambda a, b: [k for k, n in enumerate(a) if not n * b[k]]
    )
    result = check(
        "live_lines", lambda a, b: [k for k, n in enumerate(a) if not n + b[k]]
    )
    assert result.mistake == "only_empty_lines"


def test_a_check_does_not_load_matplotlib():
    code = (
        "import sys, gomoku_lesson as g; repr(g.check('make_board', max));"
        "sys.exit('matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def by_total_score(game):
    return max(game.empty_points(), key=sum(classic_scores(game)).__getitem__)


@pytest.mark.parametrize("player", [classic, by_total_score])
def test_adding_up_scores_is_not_careful(player):
    assert "block_overlooked" in check("careful_player", player).mistakes


def writes_on_the_board(game):
    game.board[0][0] = BLACK


def indexes_with_an_array(game):
    return next(p for p in win_lines(game.size)[0] if game.board[p] == 0)


def counts_by_colour(board, row, col, counts, lines):
    counts[BLACK][lines[0]] -= 1


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("careful_player", writes_on_the_board, ".copy()"),
        ("careful_player", indexes_with_an_array, "row, col = point"),
        ("take_back", counts_by_colour, "'int' object"),
        ("whose_turn", lambda board: "BLACK", "needs no quotes"),
        ("whose_turn", lambda board: 2, "Expected: BLACK\nYours: WHITE"),
    ],
)
def test_a_puzzling_failure_is_put_in_the_learners_terms(name, answer, words):
    assert words in check(name, answer).message
