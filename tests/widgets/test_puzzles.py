import json

import pytest

from gomoku_lesson import (
    BLACK,
    WHITE,
    GomokuError,
    learner_folder,
    puzzles,
    set_language,
)
from gomoku_lesson.core.points import point_name
from gomoku_lesson.exercises.puzzles.collection import all_puzzles, choose
from gomoku_lesson.exercises.puzzles.position import position_after, shortest_win
from gomoku_lesson.source.steps import ONLY_SHOWS
from tests.widgets.helpers import click, control, press, scene


@pytest.fixture(autouse=True)
def handed_out(own_folder, tmp_path):
    learner_folder.mark_folder(tmp_path)


def solve(view):
    """By the hints, as a learner who is stuck would."""
    while not view.game.is_over:
        press(view, "Hint")
        press(view, "Hint")
        click(view, point_name(scene(view)["rings"][0]))


def first_four(grade, is_wanted):
    """A puzzle's view, and a four of its whose sequel `is_wanted(puzzle, win)`."""
    for puzzle in all_puzzles():
        position = position_after(puzzle.moves)
        for four, (block, *others) in position.fours().items():
            is_single = puzzle.grade == grade and not others
            if is_single and is_wanted(
                puzzle, shortest_win(position.play(four).play(block))
            ):
                return puzzles(grade, puzzle.number), point_name(four)
    raise AssertionError("no such four")


def test_a_solved_puzzle_is_ticked_and_the_next_kernel_goes_on_from_it(tmp_path):
    view = puzzles(4, 2)
    solve(view)
    assert scene(view)["status"] == "Solved!" and view.game.winner == BLACK
    assert control(view, "Grade").label == "4 · Short runs of fours · 1/12"
    kept = tmp_path / ".gomoku-lesson" / "puzzles" / f"{choose(4, 2).id}.json"
    assert json.loads(kept.read_bytes()) == {"format": 1, "value": "solved"}
    learner_folder._memories.clear()
    view = puzzles()
    assert scene(view)["detail"] == "Grade 4, puzzle 3 · five in 4 moves"
    assert control(view, "2 ✓")
    kept.write_text("{damaged")
    assert control(puzzles(), "2")


def test_a_slower_win_is_accepted():
    view, four = first_four(3, lambda puzzle, win: len(win[::2]) == puzzle.win_in)
    click(view, four)
    assert "still wins" in scene(view)["message"]
    solve(view)
    assert "That took 4 moves. Can you do it in 3?" in scene(view)["message"]


def test_a_wrong_four_is_refuted_and_undo_returns_to_before_it():
    view, four = first_four(4, lambda puzzle, win: not win)
    click(view, four)
    shown = scene(view)
    assert shown["status"] == "That move loses." and "White blocks" in shown["message"]
    assert [point_name(ring) for ring in shown["rings"]] == [four]
    assert control(view, "Hint").disabled
    click(view, " ".join(point_name(stone[:2]) for stone in shown["sequence"][::2]))
    assert view.game.winner == WHITE
    assert view.game.moves[2:] == [tuple(stone[:2]) for stone in shown["sequence"]]
    press(view, "Undo")
    assert view.game.moves == [] and scene(view)["status"] == "Black to play and win"
    assert not any(each.is_solved for each in all_puzzles())


def test_a_quiet_move_is_refuted_and_one_can_try_again():
    view = puzzles(3)
    click(view, "a1")
    assert "no four" in scene(view)["message"] and scene(view)["sequence"]
    press(view, "Try again")
    assert view.game.moves == [] and not scene(view)["sequence"]


def test_a_second_click_on_the_same_point_leaves_the_refutation():
    view = puzzles(3)
    click(view, "a1")
    before = scene(view)
    click(view, "a1 a1")
    assert all(scene(view)[part] == before[part] for part in ("sequence", "rings"))
    assert scene(view)["message"].split("\n")[1:] == [before["message"]]


def test_hints_give_away_more_each_time():
    view = puzzles(4)
    shown = []
    for _press in range(3):
        press(view, "Hint")
        shown.append(
            [len(scene(view)[part]) for part in ("bands", "rings", "sequence")]
        )
    assert shown == [[1, 0, 0], [0, 1, 0], [0, 0, 7]]


def test_a_stone_or_a_late_click_costs_nothing():
    view = puzzles(3)
    click(view, "h8")
    assert scene(view)["tone"] == "problem"
    stamp = scene(view)["stamp"]
    press(view, "2")
    click(view, "a1", stamp)
    assert view.game.moves == []


def test_choosing_skips_what_is_solved_and_wraps_round():
    for puzzle in all_puzzles():
        if puzzle not in (choose(2, 5), choose(5, 7)):
            puzzle.mark_solved()
    view = puzzles(1)
    control(view, "Grade").value = 5
    assert scene(view)["detail"].startswith("Grade 5, puzzle 7")
    solve(view)
    press(view, "Next unsolved")
    assert scene(view)["detail"].startswith("Grade 2, puzzle 5")
    assert control(view, "Grade").value == 2
    solve(view)
    assert "every puzzle" in scene(view)["message"]
    assert control(view, "Next unsolved").disabled
    assert scene(puzzles())["detail"].startswith("Grade 2, puzzle 5")


def test_the_saved_output_is_the_position_and_showing_it_writes_nothing(tmp_path):
    before = sorted(tmp_path.rglob("*"))
    data, _metadata = puzzles()._repr_mimebundle_()
    assert data["text/plain"] == repr(puzzles()) and "image/png" in data
    assert data["text/plain"].startswith("Grade 1, puzzle 1 · five in 1 move\n")
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("wrong", [(0,), (7,), ("3",), (True,), (1, 13), (None, 1.0)])
def test_a_puzzle_that_is_not_there(wrong):
    with pytest.raises(GomokuError, match="whole number from 1 to"):
        puzzles(*wrong)


def test_in_chinese():
    set_language("zh")
    view = puzzles(2)
    assert scene(view)["detail"] == "第 2 级第 1 题 · 2 步成五"
    click(view, "a1")
    assert scene(view)["status"] == "这样下会输。"


@pytest.mark.parametrize("line", ["play()", "puzzles()", "gl.puzzles(grade=3)"])
def test_marking_skips_it_as_it_does_a_board(line):
    assert ONLY_SHOWS.match(line)
