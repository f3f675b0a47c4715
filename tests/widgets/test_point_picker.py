from gomoku_lesson import Game
from gomoku_lesson.widgets.surface.point_picker import PointPicker
from tests.widgets.helpers import scene, send


def test_it_reports_clicks_and_plays_nothing():
    game, picked = Game.from_moves([(0, 0)], size=6, connect=4), []
    picker = PointPicker(game, picked.append, rings=[(1, 1)])
    assert scene(picker)["rings"] == [[1, 1]]
    send(picker, kind="click", point=[2, 3])
    assert picked == [(2, 3)]
    assert game.moves == [(0, 0)]
