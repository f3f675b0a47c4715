import html
import re

import numpy as np
import pytest
from anywidget import AnyWidget
from ipywidgets import HTML, SelectionSlider

from gomoku_lesson import WHITE, Game, GomokuError, my, win_lines, wins_array
from gomoku_lesson.players import classic
from gomoku_lesson.widgets import (
    explore_clicks,
    explore_layers,
    explore_lines,
    explore_weights,
    explore_wins,
)


def find(box, kind):
    if isinstance(box, kind):
        return [box]
    return [
        found for child in getattr(box, "children", ()) for found in find(child, kind)
    ]


def caption(box):
    return find(box, HTML)[-1].value


def test_each_direction_keeps_the_numbers_of_its_lines():
    box = explore_lines()
    (view,) = box.children
    assert [group["first"] for group in view.groups] == [0, 165, 330, 451]
    view.chosen = {"group": 2, "step": 120}
    assert "(10,10)-(14,14)" in repr(box)  # the saved picture is of this line


ORDER = np.random.default_rng(0).permutation(len(win_lines((4, 5), 3)))
WINS, LINES = wins_array((4, 5), 3)[:, :, ORDER], win_lines((4, 5), 3)[ORDER]


@pytest.mark.parametrize(
    "given",
    [
        [WINS],
        [WINS.tolist()],
        [WINS.astype(int).tolist(), (4, 5)],
        [LINES, (4, 5)],
        [[list(map(tuple, line)) for line in LINES.tolist()], (4, 5)],
    ],
)
def test_a_learners_lines_are_shown_in_their_order(given):
    box = explore_wins(*given)
    assert "Lines in all: 34, from k = 0 to 33." in repr(box)
    assert np.array_equal(box.children[0].groups[0]["lines"], LINES)


def test_wrong_lines_are_shown_as_they_are():
    box = explore_wins([[(0, 3), (0, 4), (0, 0)], []], size=(4, 5))
    assert box.children[0].groups[0]["lines"] == [[(0, 3), (0, 4), (0, 0)], []]
    assert "(0,3)" in repr(box).replace(" ", "")
    box.children[0].chosen = {"group": 0, "step": 1}
    assert "k = 1" in repr(box)


def test_the_saved_picture_counts_each_marked_line_once():
    box = explore_layers()
    across = [[0, 2], [0, 0], [0, 1]]
    box.children[0].layers = [across, across[::-1], [[0, 0], [1, 1], [2, 1]]]
    assert "Lines found: 1 of 8." in repr(box)
    with pytest.raises(GomokuError, match="572 lines"):
        explore_layers(15, 5)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([None], "does it return its result"),
        ([wins_array], "not wins_array. Was the function called"),
        ([[], 6], "got 0"),
        ([np.zeros((6, 6, 0))], "got 0"),
        ([np.zeros((3, 3, 5001))], "got 5001"),
        ([LINES.tolist()], "size=15"),
        ([[[0] * 6] * 6], "not a wins array"),
        ([[[[True], [True, False]]]], "not a wins array"),
        ([WINS, 15], r"board of \(4, 5\)"),
        ([[[(0, 0)], [(0, -1)]], 6], r"k = 1: \(0, -1\) is off the board"),
        ([[(0, 0), (0, 1)], 6], "k = 0: 0 is not a point"),
        ([[7], 6], "7 is not a list of points"),
    ],
)
def test_what_is_not_lines_is_refused(given, words):
    with pytest.raises(GomokuError, match=words):
        explore_wins(*given)


def test_a_weight_cures_the_overlooked_four():
    star = [(7, 5), (7, 6), (7, 8), (5, 7), (6, 7), (8, 7), (5, 5), (6, 6), (8, 8)]
    game = Game.from_stones("a15 b15 c15 d15", star, WHITE)
    box = explore_weights(game)
    assert f"{classic(game)}, which scores 15780" in caption(box)
    find(box, SelectionSlider)[-1].value = 20_000
    assert "(0, 4), which scores 22600" in caption(box)


def test_the_weights_ask_the_rule():
    moves = "d8 a1 e8 a3 f8 a5 h8 a7 i8 o15"  # g8 would make six
    assert "(7, 6)" in caption(explore_weights(Game.from_moves(moves)))
    for rule in "standard", "renju":
        game = Game.from_moves(moves, rule=rule)
        assert f"It plays {classic(game)}" in caption(explore_weights(game))
        assert "(7, 6)" not in caption(explore_weights(game))


def make_board(rows, cols):
    return [[0] * cols for _row in range(rows)]


def click_to_point(x, y):
    return (y // 30, x // 30) if 0 <= x < 450 and 0 <= y < 450 else None


def place_stone(board, row, col, color):
    if board[row][col]:
        return False
    board[row][col] = color
    return True


def clicked(*pixels, make=make_board, to_point=click_to_point, place=place_stone):
    """The stones and the words, after these clicks."""
    box = explore_clicks(make, to_point, place)
    (screen,) = find(box, AnyWidget)
    for x, y in pixels:
        screen._handle_custom_msg({"x": x, "y": y}, [])
    return screen.stones, html.unescape(re.sub("<.*?>", "", caption(box)))


def test_a_click_goes_through_the_learners_functions():
    stones, words = clicked((100, 40))
    assert stones == [[1, 3, 1]]
    assert "click_to_point(100, 40) → (1, 3)" in words
    assert "place_stone(board, 1, 3, 1) → True" in words
    assert "board[1] =\n[0, 0, 0, 1, 0," in words


def test_colours_alternate_only_when_a_stone_was_placed():
    stones, _words = clicked((100, 40), (101, 41), (-5, 40), (40, 100))
    assert stones == [[1, 3, 1], [3, 1, 2]]


def test_the_stones_come_from_the_list_alone():
    stones, words = clicked((100, 40), make=lambda rows, cols: [[0] * cols] * rows)
    assert stones == [[row, 3, 1] for row in range(15)]
    assert "15 rows changed" in words
    assert clicked((100, 40), place=lambda *_arguments: True)[0] == []
    wrapped, _words = clicked((-5, 40), to_point=lambda x, y: (y // 30, x // 30))
    assert wrapped == [[1, 14, 1]]


def never_ends(x, y):
    while x:
        y += 1


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ({"to_point": lambda x, y: (y / 30, x / 30)}, "if board[row][col]:"),
        ({"to_point": lambda x, y: "<i>"}, "(row, col) or None, not '<i>'"),
        ({"to_point": lambda x, y: print("x is", x)}, "x is 100"),
        ({"to_point": never_ends}, "loop that never ends"),
        ({"make": lambda rows, cols: None}, "15 lists of 15 numbers"),
        ({"make": lambda rows: []}, "TypeError"),
        ({"place": lambda board, *_rest: board.pop()}, "15 lists of 15 numbers"),
    ],
)
def test_a_mistake_is_shown_beside_the_board(mistake, said):
    stones, words = clicked((100, 40), **mistake)
    assert stones == []
    assert said in words


def test_a_result_in_place_of_a_function_is_refused():
    with pytest.raises(GomokuError, match="make_board itself"):
        explore_clicks(make_board(15, 15), click_to_point, place_stone)


def test_the_courses_stand_ins_work_the_board_and_are_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pieces = {"make": my.make_board, "to_point": my.click_to_point}
    stones, words = clicked((100, 40), (40, 100), place=my.place_stone, **pieces)
    assert stones == [[1, 3, 1], [3, 1, 2]]
    assert "The course's place_stone stands in for yours." in words
    assert "Lines in all: 165" in repr(explore_wins(my.down_wins(15, 15, 5)))
