"""Finding renju's forbidden points, against the `renju` package.

Run: python benchmarks/renju.py   (needs the benchmark extra)
"""

import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress

# This file's own folder comes first on the path, and would hide the package.
sys.path.append(sys.path.pop(0))

from renju.check_forbid import get_foul_type

from gomoku_lesson import Game, GomokuError
from gomoku_lesson.core import renju
from gomoku_lesson.core.points import Point

KINDS = [None, "double_three", "double_four", "overline"]  # in the package's numbering
Forbidden = dict[Point, str | None]


def positions(count: int) -> list[Game]:
    """Crowded positions with Black to move, some of them against an edge."""
    chance = random.Random(1)
    games: list[Game] = []
    while len(games) < count:
        top, left = chance.randrange(7), chance.randrange(7)
        area = [(top + row, left + col) for row in range(9) for col in range(9)]
        stones = chance.sample(area, chance.randint(15, 45))
        cut = len(stones) * 2 // 3
        with suppress(GomokuError):  # both sides have a five
            game = Game.from_stones(stones[:cut], stones[cut:], rule="renju")
            if not game.is_over:
                games.append(game)
    return games


def package(game: Game) -> Forbidden:
    board = game.board.tolist()
    kinds = {
        point: KINDS[get_foul_type(board, *point)] for point in game.empty_points()
    }
    return {point: kind for point, kind in kinds.items() if kind}


def point_by_point(game: Game) -> Forbidden:
    kinds = {point: game.why_forbidden(point) for point in game.empty_points()}
    return {point: kind for point, kind in kinds.items() if kind}


def whole_board(game: Game) -> Forbidden:
    return {point: game.why_forbidden(point) for point in game.forbidden_points()}


def timed(
    method: Callable[[Game], Forbidden], games: list[Game]
) -> tuple[float, list[Forbidden]]:
    renju._pattern.cache_clear()  # nothing is remembered from the method before
    renju._strips.cache_clear()
    start = time.process_time()
    found = [method(game) for game in games]
    return (time.process_time() - start) / len(games), found


def main() -> None:
    games = positions(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
    baseline, expected = timed(package, games)
    print(f"{len(games)} positions, {sum(map(len, expected))} forbidden points")
    print(f"renju package: {baseline * 1000:.2f} ms a position")
    for method in (point_by_point, whole_board):
        seconds, found = timed(method, games)
        differ = sum(
            ours != theirs for ours, theirs in zip(found, expected, strict=True)
        )
        print(
            f"{method.__name__}: {seconds * 1000:.2f} ms, {baseline / seconds:.1f}x "
            f"(target 3x), differs in {differ} positions"
        )


if __name__ == "__main__":
    main()
