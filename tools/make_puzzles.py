"""Make the puzzles from seeded games. docs/learner/puzzles.md explains what is proved.

Run: python tools/make_puzzles.py. It uses no clock and nothing of the searcher's, so
every run writes the same file.
"""

import random
import zlib
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gomoku_lesson.core.lines import win_lines
from gomoku_lesson.core.points import Point, point_name
from gomoku_lesson.exercises.puzzles import collection
from gomoku_lesson.exercises.puzzles.collection import FORMAT, GRADES
from gomoku_lesson.exercises.puzzles.position import (
    THROUGH,
    Position,
    immediate_win,
    position_after,
    runs_of_fours,
)

FILE = Path(collection.__file__).with_name("puzzles.toml")
PER_GRADE = 12
LAST_GRADE_POOL = 36  # found for the last grade, which keeps the longest
MOST_STONES = {1: 30, 2: 30, 3: 40, 4: 50, 5: 50, 6: 60}
MOST_POSITIONS = 300  # that Black's fours lead to, so that a click is judged at once
MOST_FOURS = 7  # that a player may save up, before the other takes one away
WHITES_POSITIONS = 12  # searched for a refutation, so that it is easy to follow

# What a live line is worth to a player, by the stones on it.
ATTACK = np.array([0, 2, 9, 0, 0, 0])
DEFENCE = np.array([0, 1, 2, 8, 0, 0])
CELLS = win_lines() @ [15, 1]


class Found(NamedTuple):
    """Sorted, these run from easy to hard."""

    win_in: int
    stones: int
    seed: int
    moves: list[Point]


# ---- Proving


def win_within(start: Position, positions: int) -> list[Point]:
    """The shortest win by fours, if it is among the nearest positions."""
    for moves, position in islice(runs_of_fours(start), positions):
        if ending := immediate_win(position):
            return moves + ending
    return []


def possible_defences(position: Position, threat: list[Point]) -> list[Point]:
    """The moves that might spoil the other side's run of fours.

    A stone can only take one of its points, or help a block to make a four.
    """
    blocks = threat[1::2]
    stones = position.mine.union(blocks)
    helpers = {
        point
        for block in blocks
        for line in THROUGH[block]
        if line.isdisjoint(position.theirs) and len(line & stones) >= 3
        for point in line - stones
    }
    return threat + sorted(helpers - set(threat))


def only_fours_can_win(position: Position) -> bool:
    """Does every move that makes neither five nor a four lose by force?"""
    threats = position.threats()
    if len(threats) > 1:
        return True
    threat = win_within(position.after_pass(), WHITES_POSITIONS)
    if position.fives() or not threat:
        return False
    fours = position.fours()
    return all(
        point in fours or win_within(position.play(point), WHITES_POSITIONS)
        for point in threats or possible_defences(position, threat)
    )


def proved_win_in(start: Position) -> int:
    """The moves in the shortest win. 0 unless every move is proved to win or lose."""
    if not only_fours_can_win(start):
        return 0
    reached = [
        position for _, position in islice(runs_of_fours(start), MOST_POSITIONS + 1)
    ]
    # The furthest are the likeliest to fail, so they go first.
    if len(reached) > MOST_POSITIONS or not all(map(only_fours_can_win, reached[::-1])):
        return 0
    return length(win_within(start, MOST_POSITIONS))


def length(win: list[Point]) -> int:
    return len(win[::2])


# ---- Playing


def ranked(position: Position, defence: np.ndarray = DEFENCE) -> list[Point]:
    """The empty points, best first, scored by the live lines through them."""
    boards = np.zeros((2, 15 * 15), dtype=int)
    for board, stones in zip(boards, (position.mine, position.theirs), strict=True):
        board[[15 * row + col for row, col in stones]] = 1
    mine, theirs = boards[:, CELLS].sum(axis=2)
    worth = ATTACK[mine] * (theirs == 0) + defence[theirs] * (mine == 0)
    scores = np.bincount(CELLS.ravel(), worth.repeat(5))
    order = np.argsort(-scores, kind="stable")
    return [divmod(cell, 15) for cell in order[~boards.any(axis=0)[order]].tolist()]


def patient_game(
    seed: int, sight: int
) -> Iterator[tuple[list[Point], Position, list[Point]]]:
    """Each turn of White's in a game, with the win by fours that Black threatens.

    Both players save up their fours, and stop no win of more than `sight` moves.
    """
    chance = random.Random(seed).random
    moves = [(7, 7)]
    position = position_after(moves)
    while not position.fives():
        their_fours = list(position.after_pass().fours())
        threat = immediate_win(position.after_pass())
        if len(moves) % 2:
            if len(their_fours) <= MOST_FOURS:
                threat = win_within(position.after_pass(), MOST_POSITIONS)
            yield moves, position, threat
        points = ranked(position)
        if threat and length(threat) <= sight:
            move = min(position.threats() or threat, key=points.index)
        elif len(their_fours) > MOST_FOURS:
            move = min(their_fours, key=points.index)
        else:
            saved = position.fours() if sight > 1 else {}
            move = [point for point in points if point not in saved][int(chance() * 4)]
        moves, position = [*moves, move], position.play(move)


def attacks(position: Position) -> list[Point]:
    """The moves that would tempt a player who has not seen the danger."""
    if position.threats():
        return immediate_win(position._replace(their_gaps=()))[:1]
    return [
        point
        for point in ranked(position, 0 * DEFENCE)[:6]
        if point not in position.fours()
    ]


def puzzle_in(seed: int, grade: int) -> Found | None:
    """That game up to where White, by attacking, would lose to a run of fours."""
    lengths = GRADES[grade].win_in
    game = patient_game(100 * seed + grade, sight=max(1, lengths.start - 1))
    # Starting later in some games keeps the easy puzzles from looking alike.
    for moves, position, threat in islice(game, 3 + seed % 6, MOST_STONES[grade] // 2):
        for attack in attacks(position) if length(threat) in lengths else []:
            win_in = proved_win_in(position.play(attack))
            if win_in in lengths:
                return Found(win_in, len(moves) + 1, seed, [*moves, attack])
    return None


# ---- Writing


def entry(found: Found) -> str:
    moves = " ".join(map(point_name, found.moves))
    # The id comes from the position, so progress can never pass to another puzzle.
    return (
        f'[[puzzle]]\nid = "{zlib.crc32(moves.encode()):08x}"\nseed = {found.seed}\n'
        f'win_in = {found.win_in}\nmoves = "{moves}"\n'
    )


def entries(grade: int) -> list[str]:
    found = filter(None, (puzzle_in(seed, grade) for seed in count()))
    pool = islice(found, LAST_GRADE_POOL if grade == max(GRADES) else PER_GRADE)
    return [entry(each) for each in sorted(pool)[-PER_GRADE:]]


def main() -> None:
    parts = [f"# Made by tools/make_puzzles.py.\nformat = {FORMAT}\n"]
    for grade in GRADES:
        print("Grade", grade, flush=True)
        parts += entries(grade)
    FILE.write_text("\n".join(parts), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
