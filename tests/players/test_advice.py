import pytest

from gomoku_lesson import Game
from gomoku_lesson.players import advice
from gomoku_lesson.players.advice import advise
from tests.players.brute_force import RULES, assert_wins, random_position, stones


@pytest.fixture(autouse=True)
def think_briefly(monkeypatch):
    monkeypatch.setattr(advice, "SEARCH_NODES", 300)
    monkeypatch.setattr(advice, "PROOF_NODES", 300)


@pytest.mark.parametrize(
    ("black", "white", "words", "proved"),
    [
        ("a1 b1 c1 d1", "h8", "e1 completes a line and wins.", True),
        ("e8 f8 g8 h9 h10", "d8", "h8 wins by fours in 3 moves.", True),
        ("f8 g8 h9 h10", "a1", "wins by force", True),
        ("h8", "a1 b1 c1 d1", "e1 blocks the four a1-d1.", False),
        ("a1", "h8 i8 j8", "blocks the open three h8-j8.", False),
        ("a1", "h7 h8 h10", "blocks the open three h7-h10.", False),
        ("d8 h12", "e8 f8 g8 h9 h10 h11", "two fours at once", False),
        ("", "", "h8 starts new lines.", False),
    ],
)
def test_reasons(black, white, words, proved):
    game = stones(black, white)
    hint = advise(game)
    assert words in hint.reason
    assert hint.lines
    assert (hint.sequence is not None) == proved
    if proved:
        assert_wins(game, hint.sequence)


def test_says_when_the_block_is_forbidden():
    game = stones("f8 g8 h9 h10 c3", "d4 e5 f6 g7", rule="renju")
    assert "forbidden" in advise(game).reason


def test_other_games_do_not_speak_of_fours():
    game = Game.from_moves("a1 b2 a2", size=3, connect=3)
    assert advise(game).reason == "a3 blocks a line that lacks only one stone."


@pytest.mark.parametrize("rule", RULES)
def test_hints_are_legal_and_their_lines_are_live(rule):
    for seed in range(0, 25, 2):
        game = random_position(
            seed, (8, 9), 2 * seed + seed // 2 % 2, rule=rule, calm=seed % 3 > 0
        )
        hint = advise(game)
        assert hint.point in set(game.empty_points()) - set(game.forbidden_points())
        for line in hint.lines:
            assert hint.point in line
            assert not {1, 2} <= {game.board[point] for point in line}
        if hint.sequence:
            assert_wins(game, hint.sequence)
