import math
import random

import pytest

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.players.monte_carlo import TreePlayer, random_order

play_out = EXERCISES["play_out"].reference
record_game = EXERCISES["record_game"].reference
ucb = EXERCISES["ucb"].reference
tree_search = EXERCISES["tree_search"].reference


def search(game, games):
    random.seed(1)
    return TreePlayer(play_out, ucb, record_game, games).search(game)


def test_it_finds_what_minimax_proves_and_leaves_the_game_alone():
    game = Game.from_diagram("O O X \n X . O \n . . X", connect=3)
    random.seed(1)
    assert TreePlayer(play_out, ucb, record_game, games=100)(game) == (2, 0)
    assert game.moves == []


def test_every_game_is_counted_once_at_each_level():
    nodes = search(Game(3, 3), 200)
    assert sum(node["tries"] for node in nodes) == 200
    for node in nodes:  # a node's first game goes no deeper
        assert sum(reply["tries"] for reply in node["next"]) == node["tries"] - 1


def tried(nodes):
    return [(n["move"], n["won"], tried(n["next"])) for n in nodes if n["tries"]]


def test_the_lessons_search_grows_the_same_tree_as_the_player():
    game = Game.from_moves("b2 c3", size=4, connect=3)
    random.seed(1)
    assert tried(tree_search(game, 300, random_order)) == tried(search(game, 300))


@pytest.mark.parametrize("towards", [0, math.inf])
def test_the_last_bit_of_a_logarithm_changes_nothing(monkeypatch, towards):
    """It is the one step in the lesson that processors may round differently."""
    game, log = Game(4, 3), math.log
    usual = search(game, 300)
    monkeypatch.setattr(
        math, "log", lambda n: log(n) and math.nextafter(log(n), towards)
    )
    assert search(game, 300) == usual


def test_no_games_is_refused():
    with pytest.raises(GomokuError, match="1 or more"):
        TreePlayer(play_out, ucb, record_game, games=0)
