import pytest

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.figures import Film, draw_board, draw_learning, draw_tries


def test_a_film_shows_each_picture_and_leaves_its_own_output_blank(monkeypatch):
    shown = []
    for method in "display", "update":
        monkeypatch.setattr(
            f"IPython.display.DisplayHandle.{method}",
            lambda _handle, thing, **_options: shown.append(thing),
        )
    film, first, last = Film(seconds=0), draw_board(3), draw_board(4)
    with pytest.raises(GomokuError, match="no pictures"):
        film.stop()
    film.show(first)
    film.show(last)
    assert film.stop() is last
    assert shown == [{"text/plain": ""}, first, last, {"text/plain": ""}]


def test_the_most_tried_move_is_ringed():
    nodes = [{"move": (0, 1), "tries": 2}, {"move": (2, 0), "tries": 7}]
    alt = draw_tries(Game(3, 3), nodes).alt
    assert "after 9 games" in alt
    assert "Ringed: (2,0)" in alt


def test_the_curve_and_the_table_show_what_they_are_given():
    weights = [0, 0.1, 0.2, 1, -0.01, -0.04, -0.2, -3]
    curve, table = draw_learning([0, 5, 10], [0, 35], weights).figure.axes
    assert list(curve.lines[-1].get_ydata()) == [0, 35]
    cells = " ".join(text.get_text() for text in table.texts)
    assert "Theirs −0.010 −0.040 −0.200 −3.000 Rescaled 100 400 2,000 30,000" in cells
