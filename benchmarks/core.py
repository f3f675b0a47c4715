"""Game.play and random_games against a plain loop over all lines, and OpenSpiel.

Run: python benchmarks/core.py   (needs the benchmark extra for OpenSpiel)
"""

import random
import time
import tracemalloc
from collections.abc import Callable

import pyspiel

from gomoku_lesson import Game, random_games, wins_array

WINS = wins_array().tolist()
POINTS = [(row, col) for row in range(15) for col in range(15)]
Moves = list[tuple[int, int]]


def loop_game(moves: Moves) -> int:
    """Play as the tutorials do, and return the length of the game."""
    counts = [[0] * 572, [0] * 572]
    for turn, (row, col) in enumerate(moves):
        mine, on_line = counts[turn % 2], WINS[row][col]
        for k in range(572):
            if on_line[k]:
                mine[k] += 1
                if mine[k] == 5:
                    return turn + 1
    return len(moves)


def package_game(moves: Moves) -> int:
    """The same through Game, making it and asking after each move if it is over."""
    game = Game()
    for move in moves:
        game.play(move)
        if game.is_over:
            break
    return len(game.moves)


def open_spiel_game(rules: pyspiel.Game, actions: list[int]) -> None:
    state = rules.new_initial_state()
    for action in actions:
        state.apply_action(action)
        if state.is_terminal():
            return


def best_times(jobs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The quickest of seven rounds for each job, the jobs taking turns."""
    best = dict.fromkeys(jobs, float("inf"))
    for _round in range(7):
        for name, job in jobs.items():
            start = time.process_time()
            job()
            best[name] = min(best[name], time.process_time() - start)
    return best


def peak_megabytes(n: int) -> float:
    tracemalloc.start()
    random_games(n)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    rng = random.Random(1)
    # The baselines get their shuffles free; random_games pays for its own.
    shuffles = [rng.sample(POINTS, len(POINTS)) for _game in range(150)]
    assert [*map(package_game, shuffles)] == [*map(loop_game, shuffles)]
    actions = [[15 * row + col for row, col in moves] for moves in shuffles]
    rules = pyspiel.load_game("gomoku")
    seconds = best_times(
        {
            "loop": lambda: [loop_game(moves) for moves in shuffles],
            "play": lambda: [package_game(moves) for moves in shuffles],
            "spiel": lambda: [open_spiel_game(rules, moves) for moves in actions],
            "numpy": lambda: random_games(100 * len(shuffles)),
        }
    )
    loop, batch = seconds["loop"], seconds["numpy"] / 100
    print(f"Game.play / loop:         {loop / seconds['play']:6.1f}x  (target 7)")
    print(f"random_games / loop:      {loop / batch:6.1f}x  (target 150)")
    print(f"random_games / OpenSpiel: {seconds['spiel'] / batch:6.1f}x  (target 10)")
    print(f"random_games: {len(shuffles) / batch:,.0f} games a second")
    for n in (10_000, 1_000_000):
        print(f"peak memory for {n:,} games: {peak_megabytes(n):.1f} MB")


if __name__ == "__main__":
    main()
