"""Hints, the smaller step, starters and the table of progress."""

import json
import re

import pytest

from gomoku_lesson import hint, progress, set_language, starter
from gomoku_lesson.editions.answers import teacher_source
from gomoku_lesson.lessons.built import exercise_cell, lessons
from gomoku_lesson.lessons.catalogue import EXERCISES

BOARD = "def make_board(rows, cols):\n    return [[EMPTY] * cols for _ in range(rows)]"


def smaller_step(name):
    return [hint(name) for _ in range(len(EXERCISES[name].hints) + 1)][-1]


def test_hints_come_one_at_a_time_and_outlast_the_kernel(learner):
    texts = EXERCISES["is_win"].hints
    for given in (1, 2, 3, 3, 3):
        shown = repr(hint("is_win"))
        assert [text in shown for text in texts] == [n < given for n in range(3)]
        learner.restart()
    assert shown.startswith("A smaller step")
    assert "Hint 1 of 3" in hint("make_board")._repr_html_()


@pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if not e.starter])
def test_the_smaller_step_is_the_answers_lines_out_of_order(name):
    source = teacher_source(exercise_cell(name).source)
    answer = re.search("BEGIN SOLUTION\n(.*)\n *### END", source, re.S)[1]
    right = [x for x in answer.split("\n") if x.strip()[:1] not in ("", "#")]
    given = smaller_step(name).code.split("\n")
    assert sorted(given) == sorted(right)
    assert given != right or len(right) == 1
    assert hint(name).code.split("\n") == given


def test_the_smaller_step_for_a_bug_points_at_its_line(outside):
    lines = smaller_step("place_stone").code.split("\n")
    assert [x for x in lines if "→" in x] == ["→     if board[row][col] == BLACK:"]
    assert not any("!= EMPTY" in line for line in lines)


def test_a_starter_comes_back_in_a_new_cell_and_touches_nothing(learner):
    learner.keep("make_board", BOARD)
    before = learner.text
    code = starter("make_board").code
    assert learner.shell.rl_next_input == code
    assert "..." in code and "SOLUTION" not in code and "#|" not in code
    assert learner.text == before


def test_help_is_given_when_the_quotes_are_left_out(outside):
    outside.run(BOARD)
    assert outside.value("hint(make_board)").headline == "Hint 1 of 3 for make_board"
    assert outside.value("starter(my.is_win)").code == starter("is_win").code


def test_a_failed_check_points_to_the_help(outside):
    said = outside.value('check("make_board", lambda rows, cols: 1)').message
    assert 'hint("make_board")' in said and 'starter("make_board")' in said


def test_progress_follows_the_work(learner):
    assert "Next: 1. " in repr(progress())
    learner.keep("make_board", BOARD)
    learner.run('check("click_to_point", lambda x, y: (1, 1))')
    learner.restart()
    assert "●◐○○ (○)" in repr(progress())
    hint("is_win")
    assert 'href="05_scanning_for_five.ipynb"' in progress()._repr_html_().split("→")[0]


def test_progress_tells_of_a_newer_lesson_and_then_links_to_it(learner):
    old = {"metadata": {"gomoku_lesson": {"language": "en"}}, "cells": []}
    learner.file.with_name("01_board.ipynb").write_text(json.dumps(old), "utf-8")
    assert "newer version of: 01_board" in progress()._repr_html_()
    learner.run("gl.get_newer_lessons()")
    html = progress()._repr_html_()
    assert "newer version" not in html and 'href="01_board-new.ipynb"' in html


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_lesson_has_a_title_and_a_question(outside, language):
    set_language(language)
    html = progress()._repr_html_()
    for lesson in lessons()[1:]:
        assert lesson.question[-1] in "?？" and lesson.file_name in html
