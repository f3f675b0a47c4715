"""What a class can read on a 1280x720 projector."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.text import Text

from gomoku_lesson import Game, win_lines, wins_array
from gomoku_lesson import figures as fig
from tests.figures.pixels import LINE_COLORS, near, pixels_of

PIXELS_PER_POINT = 96 / 72
LAB_TEXT = 13  # pixels: JupyterLab's own code font


def shown_size(picture):
    return picture.figure.get_size_inches() * 96


def smallest_text(picture):
    texts = [text for ax in picture.figure.axes for text in ax.texts if text.get_text()]
    return min(text.get_fontsize() for text in texts) * PIXELS_PER_POINT


@pytest.mark.parametrize("direction", LINE_COLORS)
@pytest.mark.parametrize(("size", "connect"), [(6, 4), (15, 5), ((6, 9), 4)])
def test_every_line_is_seen_whole_with_its_number(direction, size, connect):
    picture = fig.draw_direction(direction, size, connect)
    (ax,) = picture.figure.axes
    assert (shown_size(picture) <= (850, 520)).all()
    numbers = [text for text in ax.findobj(Text) if text.get_gid() == "number"]
    assert min(text.get_fontsize() for text in numbers) * PIXELS_PER_POINT >= LAB_TEXT

    # Each grid's top left corner is the point (0, 0) of a board.
    grids = [each for each in ax.collections if each.get_alpha()]
    corners = np.array([grid.get_segments()[0][0] for grid in grids])
    image, lines = pixels_of(picture.png()), win_lines(size, connect)[:, :, ::-1]
    step = {"across": (1, 0), "down": (0, 1), "down_right": (1, 1)}.get(direction)
    wanted = np.flatnonzero((lines[:, 1] - lines[:, 0] == (step or (-1, 1))).all(1))
    assert sorted(int(text.get_text()) for text in numbers) == wanted.tolist()
    taken = set()
    for text in numbers:
        place = np.array(text.get_position())
        corner = corners[(corners <= place + 0.01).all(axis=1)][-1]
        line = lines[int(text.get_text())] + corner
        along = np.linspace(line[0], line[-1], 101)
        distances = np.hypot(*(along - place).T)
        assert distances.min() < 0.05
        x, y = (ax.transData.transform(along) * 150 / picture.figure.dpi).T.astype(int)
        painted = near(image[len(image) - 1 - y, x], LINE_COLORS[direction])
        assert painted[distances > 1.15].all()  # all of it but its own tag
        assert taken.isdisjoint(map(tuple, line))
        taken.update(map(tuple, line))
    places = [text.get_position() for text in numbers]
    assert min(np.hypot(*np.subtract(*pair)) for pair in combinations(places, 2)) > 0.99


def test_a_direction_with_no_lines_is_an_empty_board():
    assert "The 0 lines" in fig.draw_direction("down", (3, 6), 5).alt


@pytest.mark.parametrize(
    "draw",
    [
        lambda: fig.draw_line(7, 19),
        lambda: fig.draw_starts("down"),
        lambda: fig.draw_lines_through((7, 7)),
        lambda: fig.draw_lines_per_point("down"),
        lambda: fig.draw_layers(wins_array((3, 4), 3)),
        lambda: fig.draw_click(100, 40),
        lambda: fig.draw_array(Game.from_moves("h8 i9")),
        lambda: fig.draw_tree([[[[[1, 2], [3, 4]]] * 2] * 2] * 2),
        lambda: fig.draw_tree(Game.from_moves("a3 b2 c1 b3 b1 c3", 3, 3)),
    ],
)
def test_a_figure_fits_the_page_with_text_that_can_be_read(draw):
    picture = draw()
    assert (shown_size(picture) <= (905, 520)).all()
    assert smallest_text(picture) >= 12


def test_many_boards_wrap_rather_than_shrink():
    one = shown_size(fig.draw_board(15))
    four = shown_size(fig.side_by_side(*[fig.draw_board(15)] * 4))
    assert np.allclose(four / one, 2, atol=0.05)


def test_the_layers_of_noughts_and_crosses_read_from_the_back_of_a_room():
    assert smallest_text(fig.draw_layers(wins_array(3, 3), through=(1, 1))) >= 24


def test_large_layers_show_their_lines_by_colour_and_not_by_tiny_digits():
    wins = wins_array(26)[:, :, ::100][:, :, :20]
    picture = fig.draw_layers(wins)
    [ax] = picture.figure.axes
    lit = [(layer.get_facecolor() < 1).any(axis=1).tolist() for layer in ax.collections]
    assert lit == wins.astype(bool).reshape(-1, 20).T.tolist()
    assert smallest_text(picture) >= 12
