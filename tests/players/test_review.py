from gomoku_lesson import Game
from gomoku_lesson.players import LEVELS, classic
from gomoku_lesson.players.review import review
from tests.players.brute_force import assert_wins, stones


def kinds(game):
    return [(remark.move_number, remark.kind) for remark in review(game)]


def test_blames_the_move_that_lost_and_not_the_hopeless_ones_after_it():
    game = Game.from_moves("h8 h9 i8 a1 j8 a15 k8 l8 g8")
    assert kinds(game) == [(6, "allowed")]


def test_a_missed_win_comes_with_its_line():
    moves = ["h8", "h9", "i8", "a1", "j8", "a15", "o1", "k8"]
    allowed, missed = review(Game.from_moves(moves))
    assert missed.text.startswith("At move 7, Black missed a forced win")
    assert_wins(Game.from_moves(moves[:6]), missed.sequence)
    assert allowed.sequence == missed.sequence


def test_another_way_to_win_is_not_a_miss():
    for move in ("g8", "k8"):
        game = stones("h8 i8 j8", "a1")
        game.play(move)
        assert kinds(game) == []


def test_passing_over_a_five_is_a_miss_even_when_still_winning():
    game = stones("h8 i8 j8 k8", "a1")
    game.pass_turn()
    assert kinds(game) == [(1, "missed")]


def test_a_forbidden_move_throws_a_win_away():
    game = stones("e8 f8 g8 h9 h10 h11 b2 c2 d2", "d8 h12", rule="renju")
    game.play("h8")
    assert kinds(game) == [(1, "missed"), (1, "forbidden")]
    assert game.moves == [(7, 7)]


def test_a_loss_by_a_forbidden_move_is_reported():
    game = Game.from_moves("f8 a1 g8 a3 h6 a5 h7 a7 h8", rule="renju")
    remark = review(game, "index")[-1]
    assert (remark.move_number, remark.kind) == (9, "forbidden")
    assert "at (7, 7), lost" in remark.text
    assert "a double three" in remark.text


def test_a_game_is_reviewed_as_far_as_the_rule_lets_it_go():
    game = Game.from_moves("h8 h9 i8 a1 j8 a15 k8 l8")
    game.referee = lambda *move: False
    game.play("g8")
    game.play("o1")
    assert kinds(game) == [(6, "allowed")]


def test_a_won_game_has_a_losing_move_however_short_the_look(monkeypatch):
    monkeypatch.setattr("gomoku_lesson.players.review.NODES", 15)
    for seed in range(4):
        game = Game.from_moves("h8 i9", size=11)
        players = [LEVELS["careful"].make(seed), classic]
        while not game.is_over:
            game.play(players[len(game.moves) % 2](game))
        remarks = review(game)
        assert game.winner is None or "allowed" in {remark.kind for remark in remarks}
        for remark in remarks:
            played = game.moves[: remark.move_number - (remark.kind == "missed")]
            assert_wins(Game.from_moves(played, size=11), remark.sequence)


def test_nothing_to_say():
    assert kinds(Game()) == kinds(Game.from_moves("h8 pass pass")) == []
