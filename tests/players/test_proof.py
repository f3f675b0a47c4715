import pytest

from gomoku_lesson import Game
from gomoku_lesson.players.advice import PROOF_NODES
from gomoku_lesson.players.proof import proved_loss, proved_win
from gomoku_lesson.players.search.budget import BudgetSpent
from gomoku_lesson.players.search.position import Position
from tests.players.brute_force import (
    RULES,
    assert_wins,
    can_force_a_win,
    random_position,
    stones,
    white_to_move,
)


@pytest.mark.parametrize("rule", ["freestyle", "standard"])
def test_proofs_agree_with_full_minimax(rule):
    proofs = 0
    for seed in range(15):
        game = random_position(seed, (3, 4), 2, 3, rule, calm=True)
        position = Position.of(game)
        if line := proved_win(position, 2_000):
            proofs += 1
            game.play(position.grid.point(line[0]))
            assert can_force_a_win(game, position.color, {})
    assert proofs > 3


@pytest.mark.parametrize("rule", RULES)
def test_every_reply_to_a_proved_win_still_loses(rule):
    by_threes = 0
    for seed in range(25):
        game = random_position(seed, 9, 17 + seed % 2, rule=rule, calm=True)
        position = Position.of(game)
        if line := proved_win(position, 150):
            assert_wins(game, [position.grid.point(cell) for cell in line])
            after = position.play(line[0])
            by_threes += (
                not after.fives_after(line[0], position.color) and len(line) > 3
            )
            for reply in after.allowed_cells()[seed % 5 :: 5]:
                assert proved_win(after.play(reply), 20_000), (seed, reply)
    assert by_threes


def test_a_double_three_wins_unless_it_is_forbidden_or_too_slow():
    black = "f8 g8 h9 h10"
    assert proved_loss(Position.of(white_to_move(black + " h8", "a1")), 1_000)
    assert not proved_loss(Position.of(white_to_move(black + " h8", "b2 c2 d2")), 1_000)
    renju = Position.of(stones(black, "a1", rule="renju"))
    assert (proved_win(renju, 1_000) or [None])[0] != renju.grid.cell((7, 7))


# Labelled by a program: Rapfi finds a forced win of 15 moves or more in each.
@pytest.mark.parametrize(
    "moves", ["e10f9g10f8h13d9f11g9h9e9c9e12", "g6h5f4i8g5e7h11g7g4h4h6i7"]
)
def test_a_hint_proves_a_long_win_by_threes(moves):
    game = Game.from_moves(moves)
    position = Position.of(game)
    line = proved_win(position, PROOF_NODES)
    assert_wins(game, [position.grid.point(cell) for cell in line])


def test_running_out_of_nodes_proves_nothing():
    position = Position.of(white_to_move("f8 g8 h9 h10 h8", "a1"))
    with pytest.raises(BudgetSpent):
        proved_loss(position, 1)
    assert proved_win(Position.of(stones("f8 g8 h9 h10", "a1")), 1) is None
