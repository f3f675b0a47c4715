"""Slow, plain versions of what the players work out, built on `Game` alone."""

import random

from gomoku_lesson import BLACK, WHITE, Game
from gomoku_lesson.core.points import opponent

RULES = ["freestyle", "standard", "renju"]


def random_position(seed, size, stones, connect=5, rule="freestyle", calm=False):
    """An unfinished game of random moves. A calm one has no four on the board."""
    chance = random.Random(seed)
    game = Game(size, connect, rule)
    points = game.empty_points()
    chance.shuffle(points)
    for point in points:
        if len(game.moves) == stones:
            break
        game.play(point)
        if game.is_over or (calm and _has_four(game, opponent(game.to_move))):
            game.undo()
    return game


def _has_four(game, color):
    counters = zip(game.counts(color), game.counts(opponent(color)), strict=True)
    return (game.connect - 1, 0) in counters


def fives(game, color, in_line_with=None):
    """The points where a colour would win at once."""
    board, found = game.board.tolist(), []
    for row, col in game.empty_points():
        if in_line_with:
            down, across = abs(row - in_line_with[0]), abs(col - in_line_with[1])
            if down and across and down != across:
                continue
        board[row][col] = color
        if game.rule.win_at(board, (row, col), color, game.connect):
            found.append((row, col))
        board[row][col] = 0
    return found


def wins_by_fours(game, seen=None):
    """Try every point as a four, and every block of it."""
    seen = set() if seen is None else seen
    me = game.to_move
    if fives(game, me):
        return True
    if game.board.tobytes() in seen:
        return False
    seen.add(game.board.tobytes())
    counts = game.counts(me)
    lines = game._lines.through
    for point in fives(game, opponent(me)) or game.empty_points():
        if all(counts[k] < game.connect - 2 for k in lines[point]):
            continue
        game.play(point)
        blocks = [] if game.is_over else fives(game, me, point)
        won = bool(blocks) and not fives(game, opponent(me))
        for block in blocks if won else []:
            game.play(block)
            won = won and (
                game.winner == me if game.is_over else wins_by_fours(game, seen)
            )
            game.undo()
        game.undo()
        if won:
            return True
    return False


def can_force_a_win(game, color, known):
    """Full minimax, for boards with few empty points."""
    if game.is_over:
        return game.winner == color
    key = game.board.tobytes()
    if key not in known:
        mine = game.to_move == color
        known[key] = not mine
        for point in game.empty_points():
            game.play(point)
            wins = can_force_a_win(game, color, known)
            game.undo()
            if wins == mine:
                known[key] = mine
                break
    return known[key]


def assert_wins(game, line, by_fours=False):
    """The line can be played, and the side to move wins with it."""
    game, me = game.copy(), game.to_move
    for point in line:
        if by_fours and game.to_move != me:
            assert fives(game, me)
            assert not fives(game, opponent(me))
        game.play(point)
    assert game.winner == me


def stones(black, white, to_move=BLACK, **options):
    return Game.from_stones(black, white, to_move, **options)


def white_to_move(black, white, **options):
    return stones(black, white, WHITE, **options)
