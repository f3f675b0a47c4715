import pickle
import threading

import pytest

from gomoku_lesson import Game
from gomoku_lesson.core.errors import GameOverError
from gomoku_lesson.core.points import to_point
from gomoku_lesson.players import LEVELS, Searcher, classic, win_by_fours
from gomoku_lesson.players.advice import advise
from gomoku_lesson.running.stopping import Stopped, stop_requested, stop_when
from tests.players.brute_force import random_position, stones

PLAYERS = {
    name: LEVELS[name].make(seed=1) for name in ("beginner", "classic", "careful")
}
PLAYERS["searcher"] = Searcher(nodes=150, seed=1)
each_player = pytest.mark.parametrize("player", PLAYERS.values(), ids=PLAYERS)
THINKERS = [*PLAYERS.values(), win_by_fours, advise]


@each_player
@pytest.mark.parametrize(
    ("size", "connect", "rule"),
    [
        (3, 2, "standard"),
        (3, 3, "freestyle"),
        ((3, 26), 5, "freestyle"),
        ((7, 3), 7, "standard"),
        ((6, 7), 4, "standard"),
        (8, 5, "renju"),
        (7, 6, "freestyle"),
    ],
)
def test_plays_a_whole_game_legally(player, size, connect, rule):
    game = Game(size, connect, rule)
    game.pass_turn()
    while not game.is_over:
        before = repr(game)
        point = player(game)
        assert repr(game) == before
        assert all(type(number) is int for number in point)
        forbidden = game.forbidden_points()
        assert point not in forbidden or forbidden == game.empty_points()
        game.play(point)


@each_player
def test_copes_with_the_largest_and_the_fullest_boards(player):
    for game in (random_position(0, 26, 30, 26), random_position(1, 7, 48, calm=True)):
        assert player(game) in game.empty_points()


@each_player
def test_avoids_a_tempting_forbidden_point(player):
    game = stones("e8 f8 g8 h9 h10 h11", "d8 h12", rule="renju")
    assert player(game) not in game.forbidden_points()
    must_block = stones("f8 g8 h9 h10 c3", "d4 e5 f6 g7", rule="renju")
    assert player(must_block) not in must_block.forbidden_points()


@each_player
def test_plays_a_forbidden_point_when_nothing_else_is_left(player):
    black, white = "a3 b3 c3 e3 f3 c2 f2 a1 d1", "a2 b2 d2 e2 b1 c1 e1 f1"
    game = stones(black, white, size=(3, 6), rule="renju")
    assert player(game) == (0, 3)
    assert advise(game).point == (0, 3)


@each_player
def test_knows_that_six_is_no_win_under_the_standard_rule(player):
    game = stones("a1 b1 c1 e1 f1", "h8 h9 h10 h11", rule="standard")
    assert player(game) in (to_point("h7"), to_point("h12"))


@pytest.mark.parametrize("name", [name for name in LEVELS if name != "classic"])
def test_takes_a_five_and_otherwise_blocks_one(name):
    player = LEVELS[name].make()
    assert player(stones("a1 b1 c1 d1", "h8 h9 h10 h11")) == to_point("e1")
    assert player(stones("h8 h9 h10", "a1 b1 d1 e1")) == to_point("c1")


@pytest.mark.parametrize("name", list(LEVELS)[:-1])
def test_a_pickled_copy_repeats_the_moves(name):
    player = LEVELS[name].make(seed=7)
    copy = pickle.loads(pickle.dumps(player))
    games = [Game.from_moves(moves) for moves in ("h8", "h8 i9", "h8 i9 j7")]
    assert [player(game) for game in games] == [copy(game) for game in games[::-1]][
        ::-1
    ]


def test_seeds_vary_the_play():
    game = Game.from_moves("h8")
    for name in ("beginner", "careful"):
        assert len({LEVELS[name].make(seed)(game) for seed in range(8)}) > 1


@pytest.mark.parametrize("think", THINKERS)
def test_a_finished_game_is_refused(think):
    with pytest.raises(GameOverError):
        think(stones("a1 b1 c1 d1 e1", ""))


@pytest.mark.parametrize("think", THINKERS)
def test_a_set_event_stops_it(think):
    event = threading.Event()
    event.set()
    with stop_when(event), stop_when(threading.Event()), pytest.raises(Stopped):
        think(Game.from_moves("h8"))
    assert not stop_requested()
    assert classic(Game()) == (7, 7)


def test_a_long_thought_can_be_interrupted():
    event = threading.Event()
    threading.Timer(0.2, event.set).start()
    with stop_when(event), pytest.raises(Stopped):
        Searcher(seconds=60)(Game.from_moves("h8 i9"))
