"""A new rule is one class, and a new file format is one module and one entry."""

import json

import pytest

from gomoku_lesson import BLACK, WHITE, Game, load_games, play, save_game
from gomoku_lesson.core import renju
from gomoku_lesson.core.rules import RULES, Rule
from gomoku_lesson.players import Searcher, classic, win_by_fours
from gomoku_lesson.players.review import review
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.records import Record, RecordError, game_text, read_games
from gomoku_lesson.records.file_format import Format
from gomoku_lesson.records.formats import FORMATS
from tests.players.brute_force import random_position, wins_by_fours
from tests.widgets.helpers import scene

# White is to move, and h8 would make two open threes.
WHITE_FORK = "a1 f8 o1 g8 a15 i9 o15 j10 c2"


@pytest.fixture
def omok():
    class Omok(Rule):
        name = "omok"
        heading = "Omok"
        sentence = "Exactly five wins, and neither player may make a double three."
        exact = restricted = (BLACK, WHITE)
        gomocup_numbers = (99,)
        spellings = ("오목",)

        def why_forbidden(self, board, point, color):
            if color == WHITE:
                board = [[(0, WHITE, BLACK)[cell] for cell in row] for row in board]
            shape = renju.why_forbidden(board, point)
            return shape if shape == "double_three" else None

    yield
    del RULES["omok"]


def test_the_game_and_the_board_follow_a_new_rule(omok):
    game = Game.from_moves(WHITE_FORK, rule="omok")
    assert game.forbidden_points() == [(7, 7)]
    shown = scene(play(game.copy(), folder=None))
    assert "Omok" in shown["detail"]
    assert [list(mark[:2]) for mark in shown["forbidden"]] == [[7, 7]]
    assert "White would make a double three" in shown["forbidden"][0][2]
    assert "forbidden to White" in shown["legend"]
    game.play("h8")
    assert game.outcome.describe() == (
        "Black wins: White made a double three, which omok forbids."
    )
    assert review(game)[-1].kind == "forbidden"
    assert Game.from_diagram(repr(game)).outcome == game.outcome


def test_the_players_follow_a_new_rule(omok):
    for rule, is_allowed in (("standard", True), ("omok", False)):
        game = Game.from_moves(WHITE_FORK, rule=rule)
        position = Position.of(game)
        assert (position.grid.cell((7, 7)) in position.allowed_cells()) == is_allowed
    met_a_limit = set()
    for seed in range(100):
        game = random_position(seed, 8, 20 + seed % 2, rule="omok", calm=True)
        if forbidden := game.forbidden_points():
            met_a_limit.add(game.to_move)
            assert not {classic(game), Searcher(nodes=50)(game)} & {*forbidden}
    assert met_a_limit == {BLACK, WHITE}
    for seed in range(12):
        game = random_position(seed, 8, 22, rule="omok", calm=True)
        assert bool(win_by_fours(game)) == wins_by_fours(game)


@pytest.mark.parametrize("format", FORMATS)
def test_the_formats_follow_a_new_rule(omok, format):
    game = Game.from_moves(WHITE_FORK + " h8", rule="omok")
    assert read_games(game_text(game, format))[0].game().outcome == game.outcome
    for spelling in ("오목", "99"):
        assert read_games(f"(;RU[{spelling}];B[hh])")[0].rule == "omok"


def test_a_new_format(tmp_path, monkeypatch):
    def read(text, reading):
        for game in json.loads(text)["games"]:
            yield Record(tuple(game["size"]), [*map(tuple, game["moves"])])

    def write(records):
        return json.dumps(
            {"games": [{"size": r.size, "moves": r.moves} for r in records]}
        )

    new = Format("JSON", lambda text: '"games"' in text, read, write, ("pass",))
    monkeypatch.setitem(FORMATS, "json", new)

    game = Game.from_moves("e5 f6", size=9)
    path = save_game(game, tmp_path / "a.json")
    assert json.loads(path.read_bytes())["games"][0]["size"] == [9, 9]
    assert repr(load_games(path)[0].game()) == repr(game)
    with pytest.raises(RecordError, match=r"\.json file cannot hold a pass"):
        save_game(Game.from_moves("h8 pass"), tmp_path / "b.json")
