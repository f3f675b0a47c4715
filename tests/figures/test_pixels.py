"""nbval never compares a picture, so these tests read the paint itself."""

import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from gomoku_lesson import Game
from gomoku_lesson import figures as fig
from tests.figures.pixels import GRID, LINE_COLORS, RED, WOOD, Grid, near, pixels_of

SHAPE = (5, 7)  # not square, and nothing on it is symmetric
BOARD = np.zeros(SHAPE, dtype=int)
BOARD[0, 1] = BOARD[3, 6] = BOARD[4, 0] = 1
BOARD[1, 0] = BOARD[2, 4] = 2
HEAT = np.random.default_rng(1).permutation(35).reshape(SHAPE) % 7 + 1.0
LINES = {
    "across": [(1, 3), (1, 4), (1, 5)],
    "down": [(2, 1), (3, 1), (4, 1)],
    "down_right": [(0, 2), (1, 3), (2, 4)],
    "down_left": [(1, 6), (2, 5), (3, 4)],
}


def still(board=SHAPE, **options):
    return fig.draw_board(board, **options).png()


@pytest.fixture(scope="module")
def grid():
    grid = Grid(still())
    assert grid.shape == SHAPE
    return grid


def test_stones(grid):
    assert grid.stones(still(BOARD)) == BOARD.tolist()


@pytest.mark.parametrize("direction", LINES)
def test_a_line_lies_on_its_points_in_its_colour(grid, direction):
    line = LINES[direction]
    image = still(lines=[line])
    assert grid.beads(image, direction) == line
    half_step = np.subtract(line[1], line[0]) / 2
    assert grid.points(image, LINE_COLORS[direction], *half_step) == line[:-1]


def test_rings(grid):
    assert grid.rings(still(BOARD, rings=[(0, 1), (3, 2)])) == [(0, 1), (3, 2)]


def test_more_heat_is_darker(grid):
    darkness = grid.darkness(still(heat=HEAT))
    for level in range(1, 7):
        assert darkness[level == HEAT].max() < darkness[level + 1 == HEAT].min()


def test_heat_hides_neither_the_grid_nor_a_white_stone(grid):
    image = still(BOARD, heat=HEAT * (HEAT > 1))
    assert grid.stones(image) == BOARD.tolist()
    shade, rule = grid.colors(image, 0.42, 0.3), grid.colors(image, 0.42, 0)
    assert (abs(shade - rule).sum(axis=2)[:-1] > 30)[BOARD[:-1] == 0].all()
    assert (abs(shade - 240).sum(axis=2) > 50).all()  # no shade is as pale as a stone
    assert near(shade[(HEAT == 1) & (BOARD == 0)], WOOD).all()


def test_no_grid_line_between_two_notes_looks_like_a_minus_sign(grid):
    def is_ruled(image):
        beside = [grid.colors(image, down, 0.5)[2, 2] for down in (-0.02, 0, 0.02)]
        return not near(np.array([beside]), WOOD).all()

    assert is_ruled(still())
    assert not is_ruled(still(notes={(2, 2): "1", (2, 3): "1"}))


def test_a_small_board_has_no_star_point_to_mistake_for_a_stone():
    image = still(3)
    assert Grid(image).points(image, GRID, 0.05, 0.05) == []


def test_crosses():
    image = still(crosses=[(4, 2)])
    assert Grid(still()).points(image, RED, 0.2, 0.2) == [(4, 2)]


def test_each_frame_of_a_gif_shows_its_position(tmp_path):
    game = Game.from_moves("b2 a1 c3 g1 d4", size=SHAPE, connect=3)
    fig.save_gif(game, tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as gif:
        frames = [each.convert("RGB") for each in ImageSequence.Iterator(gif)]
    grid, replayed = Grid(frames[0]), Game(SHAPE, 3)
    for move, image in zip(game.moves, frames[1:], strict=True):
        assert grid.halos(frames[len(replayed.moves)], "down_left") == []
        replayed.play(move)
        assert grid.stones(image) == replayed.board.tolist()
        assert grid.points(image, (240, 72, 62)) == [move]
    assert grid.halos(frames[-1], "down_left") == [(1, 3), (2, 2), (3, 1)]


def test_a_gif_has_its_set_up_stones_from_the_start_and_no_dot_after_a_pass(tmp_path):
    game = Game.from_stones("a1", "g5", size=SHAPE)
    game.play("b2")
    game.pass_turn()
    game.play("c4")
    fig.save_gif(game, tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as gif:
        frames = [each.convert("RGB") for each in ImageSequence.Iterator(gif)]
    grid = Grid(frames[0])
    boards = [game.copy(count).board.tolist() for count in range(4)]
    assert [grid.stones(each) for each in frames] == boards
    dots = [grid.points(each, (240, 72, 62)) for each in frames]
    assert dots == [[], [(3, 1)], [], [(1, 2)]]


def test_a_still_rings_the_winning_stones():
    game = Game.from_moves("b2 a1 c3 g1 d4", size=SHAPE, connect=3)
    assert Grid(still()).halos(still(game), "down_left") == [(1, 3), (2, 2), (3, 1)]


def test_star_points_are_those_of_the_clickable_board():
    image = fig.draw_board(9).png()
    stars = Grid(image).points(image, GRID, 0.05, 0.05)
    assert stars == [(2, 2), (2, 6), (4, 4), (6, 2), (6, 6)]


def test_the_palette_loses_nothing_that_shows():
    picture = fig.draw_board(BOARD, heat=HEAT, lines=LINES.values(), rings=[(0, 0)])
    full = io.BytesIO()
    picture.figure.savefig(full, format="png", dpi=150)
    assert near(pixels_of(picture.png()), pixels_of(full.getvalue())).mean() > 0.999
    assert len(picture.png()) < len(full.getvalue()) / 2


def test_a_single_row_shows_its_points():
    ruled = pixels_of(still([[0] * 6]))[:, :, 0] < 200
    past_the_label = ruled[:, ruled.shape[1] // 8 :]
    just_above = past_the_label[ruled.mean(axis=1).argmax() - 5]
    assert np.count_nonzero(just_above[1:] & ~just_above[:-1]) == 6
