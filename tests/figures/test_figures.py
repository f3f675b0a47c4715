"""What the figures plot, say and save. test_pixels.py looks at the paint itself."""

import errno
import os
from collections import Counter

import numpy as np
import pytest
from matplotlib.colors import to_hex

from gomoku_lesson import Game, GomokuError, wins_array
from gomoku_lesson import figures as fig
from gomoku_lesson.figures.painting.brushes import outline
from gomoku_lesson.figures.painting.style import DIRECTION_COLORS
from tests.core.brute_force import straight_lines

STEPS = {"across": (0, 1), "down": (1, 0), "down_right": (1, 1), "down_left": (1, -1)}
GAME = Game.from_moves("a1 b2 b1 c3 c1 d4 d1 a6 e1", size=(6, 9))


def drawn(picture, gid):
    return picture.figure.findobj(lambda artist: artist.get_gid() == gid)


def points(picture, gid):
    return sorted((y, x) for each in drawn(picture, gid) for x, y in each.get_offsets())


def paths(picture):
    return [
        path[:, ::-1] for each in drawn(picture, "line") for path in each.get_segments()
    ]


def texts(picture, gid):
    return {each.get_position()[::-1]: each.get_text() for each in drawn(picture, gid)}


def brute_lines(direction):
    lines = straight_lines(6, 9, 4)
    return sorted(
        p for p in lines if tuple(np.subtract(p[1], p[0])) == STEPS[direction]
    )


def test_a_game_shows_its_stones_last_move_and_winning_line():
    picture = fig.draw_board(GAME)
    assert points(picture, "stones-1") == [(5, col) for col in range(5)]
    assert points(picture, "stones-2") == [(0, 0), (2, 3), (3, 2), (4, 1)]
    assert points(picture, "last") == [(5, 4)]
    assert np.array_equal(paths(picture), [GAME.winning_line])
    assert picture.figure.axes[0].yaxis_inverted()


def test_overlays():
    picture = fig.draw_board(GAME, numbers=True, rings=["i6"], notes={(1, 7): "$x^$"})
    numbers = {point: str(n) for n, point in enumerate(GAME.moves, start=1)}
    assert texts(picture, "note") == numbers | {(1, 7): "$x^$"}
    assert points(picture, "rings") == [(0, 8)]
    assert picture.png().startswith(b"\x89PNG")  # the dollars were not read as maths


@pytest.mark.parametrize(
    ("k", "direction", "start"),
    [
        (0, "across", (0, 0)),
        (329, "down", (10, 14)),
        (330, "down_right", (0, 0)),
        (571, "down_left", (10, 14)),
    ],
)
def test_one_line_in_the_colour_of_its_direction(k, direction, start):
    picture = fig.draw_line(k)
    assert np.array_equal(
        paths(picture)[0], start + np.outer(range(5), STEPS[direction])
    )
    color = to_hex(drawn(picture, "line")[0].get_color()[0])
    assert color == DIRECTION_COLORS[direction].lower()


@pytest.mark.parametrize("direction", STEPS)
def test_the_pictures_of_a_direction(direction):
    lines = brute_lines(direction)
    assert points(fig.draw_starts(direction, (6, 9), 4), "starts") == [
        p[0] for p in lines
    ]

    counts = Counter(point for line in lines for point in line)
    assert_numbers(fig.draw_lines_per_point(direction, (6, 9), 4), counts)


def assert_numbers(picture, expected):
    (numbers,) = drawn(picture, "heat-numbers")
    places = [(y, x) for x, y in numbers.get_offsets()]
    found = dict(zip(places, numbers.get_paths(), strict=True))
    assert found == {point: outline(str(text)) for point, text in expected.items()}


@pytest.mark.parametrize(
    ("size", "written"), [(9, "15780 2420 220 0.25"), (15, "16k 2.4k 220 0.25")]
)
def test_heat_numbers_are_rounded_only_where_they_would_not_fit(size, written):
    heat = np.zeros((size, size))
    heat[0, :4] = 15_780, 2_420, 220, 0.25
    expected = {(0, col): text for col, text in enumerate(written.split())}
    assert_numbers(fig.draw_board(size, heat=heat), expected)


@pytest.mark.parametrize("point", [(0, 0), (2, 4), (5, 7)])
def test_lines_through_a_point(point):
    expected = [line for line in straight_lines(6, 9, 4) if point in line]
    found = np.rint(paths(fig.draw_lines_through(point, (6, 9), 4))).tolist()
    assert sorted(found) == sorted(np.array(expected).tolist())


def test_arrays_show_their_numbers():
    board = [[0, 1, 0], [2, 0, 0]]
    values = {point: str(value) for point, value in np.ndenumerate(board)}
    assert texts(fig.draw_array(board), "value") == values
    wins = wins_array((3, 4), 3)
    layers = [int(text.get_text()) for text in drawn(fig.draw_layers(wins), "value")]
    assert layers == wins.transpose(2, 0, 1).ravel().tolist()
    assert points(fig.draw_click(100, 50), "stones-1") == [(1, 3)]


def test_a_tree_marks_where_it_was_pruned():
    seen = {(): 3, (0,): 3, (0, 0): 3, (0, 1): 5, (1,): 2, (1, 0): 2}
    picture = fig.draw_tree([[3, 5], [2, [9, 7]]], seen)
    assert len(drawn(picture, "cut")) == 1
    assert texts(picture, "value")[0, 2] == "3"


THREE_LEFT = Game.from_moves("a3 b2 c1 b3 b1 c3", size=3, connect=3)


def test_the_tree_of_a_game_scores_only_its_ends():
    picture = fig.draw_tree(THREE_LEFT)
    # Black plays a2 or c2, and White then c2/a2 or the winning a1; or Black wins at a1.
    by_column = sorted(texts(picture, "value").items(), key=lambda item: item[0][1])
    assert [text for _place, text in by_column] == ["+1", "−1", "+1", "−1", "+1"]
    assert len(points(picture, "stones-1")) == 3 + 3 * 4 + 4 * 4 + 2 * 5
    assert len(points(picture, "stones-2")) == 3 + 3 * 3 + 4 * 4 + 2 * 4
    assert not drawn(picture, "best")


def test_the_tree_of_a_game_shows_the_values_of_a_function():
    def value(game):
        game.undo()  # on a copy
        return int(len(game.moves) == 5)

    picture = fig.draw_tree(THREE_LEFT, value, depth=1)
    assert [*texts(picture, "value").values()] == ["+1", "0", "0", "0"]
    assert len(THREE_LEFT.moves) == 6
    corner = fig.draw_tree(THREE_LEFT, lambda game: game.board[1, 2] != 1, depth=1)
    assert len(drawn(corner, "best")) == 2


def test_alt_text_holds_the_position_and_stays_text():
    data, _metadata = fig.draw_board(
        GAME, labels="letters", alt='"><b>'
    )._repr_mimebundle_()
    assert "Black: a1 b1 c1 d1 e1." in data["text/html"]
    assert "<b>" not in data["text/html"]


@pytest.mark.parametrize("shown", [GAME, fig.draw_board(GAME)])
def test_an_output_holds_a_png_and_a_tag_that_shows_it(shown):
    data, _metadata = shown._repr_mimebundle_()
    assert f'src="data:image/png;base64,{data["image/png"]}"' in data["text/html"]


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("棋.SVG", b"<?xml")]
)
def test_saving_never_overwrites(tmp_path, name, start):
    fig.draw_board(GAME).save(tmp_path / name)
    saved = (tmp_path / name).read_bytes()
    assert saved.startswith(start)
    with pytest.raises(GomokuError, match="already exists"):
        fig.draw_board(3).save(tmp_path / name)
    assert (tmp_path / name).read_bytes() == saved


def test_a_full_disk_leaves_the_old_picture_and_says_so_in_chinese(
    tmp_path, monkeypatch
):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setenv("GOMOKU_LESSON_LANG", "zh")
    monkeypatch.setattr(os, "fsync", full)
    (path := tmp_path / "a.svg").write_bytes(b"old")
    with pytest.raises(GomokuError, match="磁盘已满"):
        fig.draw_board(3).save(path, overwrite=True)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(
    "draw",
    [
        lambda: fig.draw_line(572),
        lambda: fig.draw_line(-1),
        lambda: fig.draw_starts("up"),
        lambda: fig.draw_board([[0, 3]]),
        lambda: fig.draw_board([[0, 1], [0]]),
        lambda: fig.draw_board(1000),
        lambda: fig.draw_board([[0, 1]], rings=[(1, 0)]),
        lambda: fig.draw_board(9, heat=[[1]]),
        lambda: fig.draw_layers(wins_array()),
        lambda: fig.draw_board(9, labels="numbers"),
        lambda: fig.draw_tree(Game()),
        lambda: fig.draw_tree(Game(3, 3), depth=2),
        lambda: fig.draw_tree(THREE_LEFT, depth=-1),
        lambda: fig.draw_tree(THREE_LEFT, {(): 1}),
        lambda: fig.draw_tree([1, 2], depth=1),
        lambda: fig.draw_board(3).save("picture.jpg"),
    ],
)
def test_bad_input(draw):
    with pytest.raises(GomokuError):
        draw()


def test_a_sheet_says_what_the_learner_has_plotted_on_each_board():
    sheet = fig.blank_boards(3, size=(3, 4))
    assert "Drawn" not in repr(sheet)
    sheet.axes[0].plot([1, 2], [0, 0], "o-")
    sheet.axes[2].plot(3, 1, "o")
    html = sheet._repr_mimebundle_()[0]["text/html"]
    assert "Drawn: (0,1) (0,2); (1,3)." in html
    assert sheet.axes[0].yaxis_inverted()  # so that y is the row


@pytest.mark.parametrize("count", [0, 165, 2.5])
def test_a_sheet_refuses_a_count_that_it_cannot_show(count):
    with pytest.raises(GomokuError, match="1 to 24 boards"):
        fig.blank_boards(count)
