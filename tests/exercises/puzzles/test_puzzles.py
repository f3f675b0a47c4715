"""The puzzles are what they claim to be, and so is every verdict on a move."""

import random
import tomllib
import zlib
from collections import Counter

import pytest

from gomoku_lesson import BLACK, WHITE, Game
from gomoku_lesson.core.points import parse_moves
from gomoku_lesson.exercises.puzzles.attempt import PuzzleAttempt
from gomoku_lesson.exercises.puzzles.collection import FORMAT, GRADES, all_puzzles
from gomoku_lesson.exercises.puzzles.position import (
    position_after,
    runs_of_fours,
    shortest_win,
)
from gomoku_lesson.players import win_by_fours
from tests.exercises.puzzles.brute_force import Unproved, mask, solve
from tools import make_puzzles

PUZZLES = all_puzzles()
TEXT = make_puzzles.FILE.read_text(encoding="utf-8")
DATA = tomllib.loads(TEXT)
QUICK = ["1-1", "2-7", "3-6", "4-11", "5-3", "6-3"]  # each grade's smallest tree


def name(puzzle):
    return f"{puzzle.grade}-{puzzle.number}"


def stones(moves):
    return mask(moves[::2]), mask(moves[1::2])


def test_the_grades_are_full_and_run_from_easy_to_hard():
    assert DATA["format"] == FORMAT
    assert Counter(each.grade for each in PUZZLES) == dict.fromkeys(GRADES, 12)
    lengths = [each.win_in for each in PUZZLES]
    assert lengths == sorted(lengths) and lengths[0] == 1 and lengths[-1] >= 9
    assert len({stones(each.moves) for each in PUZZLES}) == len(PUZZLES)


def test_the_ids_that_learners_have_stored_stay():
    ids = " ".join(sorted(each.id for each in PUZZLES))
    assert zlib.crc32(ids.encode()) == 2884999


@pytest.mark.parametrize("puzzle", PUZZLES, ids=name)
def test_each_is_a_legal_game_and_is_proved(puzzle):
    game = Game.from_moves(puzzle.moves)
    assert game.to_move == BLACK and win_by_fours(game)
    assert make_puzzles.proved_win_in(position_after(puzzle.moves)) == puzzle.win_in
    attempt = PuzzleAttempt(puzzle)
    while not attempt.game.is_over:
        attempt.play(attempt.turns[-1].win[0])
    assert attempt.is_solved and len(attempt.game.moves[::2]) == puzzle.win_in


@pytest.mark.parametrize(
    "moves",
    [
        "h8 a1 i8 a3 j8 a5",  # White is in no hurry
        "h8 c3 i8 d3 j8 e3",  # Black can stop White's three, and play on
        "h8 g8 i8 c3 j8 d3 a3 e3 k8 b3",  # or White's four
    ],
)
def test_a_win_is_no_puzzle_if_a_quiet_move_might_win_too(moves):
    moves = parse_moves(moves)
    assert shortest_win(position_after(moves))
    assert not make_puzzles.proved_win_in(position_after(moves))
    with pytest.raises(Unproved):
        solve(*stones(moves), {})


def assert_judged_rightly(attempt, point, wins):
    attempt.play(point)
    assert attempt.is_lost == (point not in wins)
    if attempt.is_lost:
        game = attempt.game.copy()
        for move in attempt.refutation():
            game.play(move)
        assert game.winner == WHITE
    elif not attempt.is_solved:
        assert 1 + len(attempt.turns[-1].win[::2]) == wins[point]


@pytest.mark.parametrize(
    "puzzle",
    [
        pytest.param(each, marks=[] if name(each) in QUICK else pytest.mark.slow)
        for each in PUZZLES
    ],
    ids=name,
)
def test_brute_force_agrees_on_every_move(puzzle):
    tree = {}
    wins = solve(*stones(puzzle.moves), tree)
    assert min(wins.values()) == puzzle.win_in
    reached = [position for _, position in runs_of_fours(position_after(puzzle.moves))]
    assert {
        (mask(position.mine), mask(position.theirs)) for position in reached
    } == set(tree)
    for position in reached:
        soonest = min(
            tree[mask(position.mine), mask(position.theirs)].values(), default=0
        )
        assert len(shortest_win(position)[::2]) == soonest
    attempt = PuzzleAttempt(puzzle)
    for point in attempt.game.empty_points():
        assert_judged_rightly(attempt, point, wins)
        attempt.undo()


def test_whoever_plays_on_after_a_wrong_move_loses():
    chance = random.Random(1)
    endings = Counter()
    for puzzle in PUZZLES:
        attempt, was_lost = PuzzleAttempt(puzzle), False
        while not attempt.game.is_over:
            position = attempt.turns[-1].position
            moves = position.threats() or [
                *position.fours(),
                *shortest_win(position.after_pass()),
            ]
            attempt.play(chance.choice(moves))
            was_lost |= attempt.is_lost
        assert attempt.game.winner == (WHITE if was_lost else BLACK)
        endings[attempt.game.winner] += 1
    assert endings[WHITE] and endings[BLACK]


def test_the_tool_makes_a_puzzle_of_each_grade_again_from_its_seed():
    for puzzle, entry in list(zip(PUZZLES, DATA["puzzle"], strict=True))[::12]:
        found = make_puzzles.puzzle_in(entry["seed"], puzzle.grade)
        assert make_puzzles.entry(found) in TEXT
