import os
import random
import re
from collections import Counter
from itertools import product

import pytest

from gomoku_lesson import BLACK, WHITE, Game, win_lines
from gomoku_lesson.core.points import DIRECTIONS, opponent, points_of, to_point
from gomoku_lesson.players import advice
from gomoku_lesson.players.advice import advise
from tests.players.brute_force import (
    RULES,
    assert_wins,
    can_force_a_win,
    fives,
    random_position,
    stones,
)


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


def test_an_open_four_cannot_be_blocked():
    game = Game.from_moves("h8 h7 g8 g6 i8 h6 f8")
    assert advise(game).reason == (
        "The game is lost: your opponent can win at e8 or at j8, "
        "and one stone cannot block both."
    )
    assert "at (7, 4) or at (7, 9)" in advise(game, "index").reason


def test_a_line_that_can_only_make_six_is_no_threat():
    moves = "d8 a1 e8 o1 f8 a15 h8 o15 i8"
    assert "g8 blocks the four" in advise(Game.from_moves(moves)).reason
    assert "the four" not in advise(Game.from_moves(moves, rule="standard")).reason


def test_nothing_but_a_forbidden_point_is_left():
    game = Game.from_diagram("XXX.XX\nOOXOOX\nOXOOXO\nBlack to move", rule="renju")
    assert advise(game).reason == "Every empty point is forbidden, d3 too."


def test_two_open_threes_are_a_lost_game():
    reason = advise(stones("a1 o1", "c3 d3 e3 j10 j11 j12")).reason
    assert "no move blocks them all. Even so, the game is lost" in reason


# What follows checks each reason by trying moves, with none of the searcher's tables.


def turn_of(game, color, point=None):
    """The same stones with this colour to move, after it has played on the point."""
    board = {(r, c): v for r, row in enumerate(game.board) for c, v in enumerate(row)}
    board[point] = color if point else 0
    sides = points_of(board, BLACK), points_of(board, WHITE)
    return Game.from_stones(*sides, color, game.size, game.connect, game.rule)


def double_fives(game):
    """{allowed point: the two or more points that would then win} for the mover."""
    found, color = {}, game.to_move
    counts, through = game.counts(color), game._lines.through
    for point in game.empty_points():
        if max(counts[k] for k in through[point] or [0]) >= 3:
            game.play(point)
            wins = [] if game.is_over else fives(game, color, point)
            game.undo()
            if len(set(wins) - set(fives(game, color) if wins else [])) > 1:
                found[point] = wins
    return found


def open_threes(game):
    """(direction, stones) of each three that the mover may make a straight four."""
    found = set()
    for point, wins in double_fives(game).items():
        for (row, col), (down, across) in product(wins, DIRECTIONS.values()):
            *four, end = [(row + i * down, col + i * across) for i in range(1, 6)]
            if end in wins and point in four:
                found.add(((down, across), frozenset(four) - {point}))
    return found


def threat_directions(game, point):
    """The directions in which the mover would have a four or an open three."""
    if game.why_forbidden(point):
        return set()
    after = turn_of(game, game.to_move, point)
    found = {step for step, three in open_threes(after) if point in three}
    for row, col in set(fives(after, game.to_move)) - set(fives(game, game.to_move)):
        steps = DIRECTIONS.values()
        found |= {
            (d, a) for d, a in steps if (row - point[0]) * a == (col - point[1]) * d
        }
    return found


def claims(game, hint):
    """For the words of each reason, a test of what they say."""
    me, rival, point = game.to_move, opponent(game.to_move), hint.point
    named = [to_point(n, game.size) for n in re.findall(r"\b[a-z]\d+", hint.reason)]
    theirs, lines = turn_of(game, rival), win_lines(game.size, game.connect).tolist()
    allowed = set(game.empty_points()) - set(game.forbidden_points())

    def then(move=point):
        return turn_of(turn_of(game, me, move), rival)

    def live(color):
        through = (k for k in game.live_lines(color) if list(point) in lines[k])
        return [game.counts(color)[k] for k in through]

    def is_won():
        assert_wins(game, hint.sequence, by_fours="by fours" in hint.reason)
        return len(game.empty_points()) > 11 or can_force_a_win(game, me, {})

    def is_lost():
        if len(game.empty_points()) <= 11:
            return can_force_a_win(game, rival, {})
        return bool(fives(game, rival) or double_fives(theirs))

    def spans(stones):
        return {min(stones), max(stones)} == set(named[1:])

    return {
        "completes a line": lambda: point in fives(game, me),
        "wins by fours": lambda: (
            is_won() and f" {len(hint.sequence[::2])} moves" in hint.reason
        ),
        "wins by force": is_won,
        "Every empty point": lambda: not allowed,
        "cannot block both": lambda: (
            len({*named} & {*fives(game, rival)}) == 2 and not fives(game, me)
        ),
        "forbidden to block": lambda: (
            named == fives(game, rival) and named[0] not in allowed
        ),
        "Even so": is_lost,
        "lacks only one": lambda: fives(game, rival) == [point],
        "blocks the four": lambda: (
            fives(game, rival) == [point] and spans(set(hint.lines[0]) - {point})
        ),
        "blocks the open three": lambda: (
            any(spans(three) for _step, three in open_threes(theirs))
            and not double_fives(then())
        ),
        "cannot make an open four": lambda: (
            double_fives(theirs) and not double_fives(then())
        ),
        "makes a four": lambda: fives(then(), me) and not fives(then(), rival),
        "no move blocks them all": lambda: (
            point in double_fives(theirs)
            and all(double_fives(then(move)) for move in allowed)
        ),
        "two threats there": lambda: len(threat_directions(theirs, point)) > 1,
        "makes an open three": lambda: threat_directions(game, point),
        "adds to your": lambda: any(live(me)),
        "kills some": lambda: any(live(rival)),
        "starts new lines": lambda: live(me) and not any(live(me)),
        "can win no line": lambda: not live(me),
    }


@pytest.mark.parametrize(
    ("size", "connect", "rule"),
    [*(((8, 9), 5, rule) for rule in RULES), ((3, 4), 3, "standard"), (6, 5, "renju")],
)
def test_every_reason_is_true(size, connect, rule):
    said = Counter()
    for seed in range(40 * int(os.environ.get("FUZZ_EFFORT", 1))):
        moves = random.Random(seed).randrange(len(Game(size, connect).empty_points()))
        game = random_position(
            seed, size, moves // (1 + seed % 2), connect, rule, calm=seed % 5 > 0
        )
        hint = advise(game)
        tests = {w: t for w, t in claims(game, hint).items() if w in hint.reason}
        assert tests, hint.reason
        assert all(test() for test in tests.values()), (seed, hint.reason, game)
        assert "Every" in hint.reason or not game.why_forbidden(hint.point)
        for line in hint.lines:
            assert not {BLACK, WHITE} <= {game.board[point] for point in line}
        said.update(tests.keys())
    assert len(said) >= 5, said
