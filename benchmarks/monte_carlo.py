"""What lesson 11's tree search scores against `classic`, on a small and the real board.

python benchmarks/monte_carlo.py
"""

from gomoku_lesson import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.players import classic, match
from gomoku_lesson.players.monte_carlo import most_tried, random_order


def chance_player(game: Game) -> Point:
    return most_tried(EXERCISES["tree_search"].reference(game, 1000, random_order))


if __name__ == "__main__":
    for size, connect in (6, 4), (15, 5):
        print(f"{size} x {size}, {connect} in a row")
        options = {"size": size, "connect": connect, "move_limit": None}
        print(match(chance_player, classic, workers=1, **options), flush=True)
