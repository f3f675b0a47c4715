from gomoku_lesson import Game
from gomoku_lesson.widgets.surface.point_picker import PointPicker
from tests.widgets.helpers import scene, send


def test_it_reports_clicks_until_told_not_to_and_plays_nothing():
    game, picked = Game.from_moves([(0, 0)], size=6, connect=4), []
    picker = PointPicker(game, picked.append, rings=[(1, 1)])
    assert scene(picker)["rings"] == [[1, 1]]
    send(picker, kind="click", point=[2, 3])
    picker.show(rings=picked, takes_clicks=False)
    send(picker, kind="click", point=[4, 4])
    assert picked == [(2, 3)]
    assert scene(picker)["rings"] == [[2, 3]]
    assert game.moves == [(0, 0)]
