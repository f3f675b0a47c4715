"""What lesson 11's tree search scores against `classic`, on a small and the real board.

python benchmarks/monte_carlo.py
"""

from gomoku_lesson.lessons.catalogue import EXERCISES
from gomoku_lesson.players import classic, match
from gomoku_lesson.players.monte_carlo import TreePlayer

play_out = EXERCISES["play_out"].reference
record_game = EXERCISES["record_game"].reference
ucb = EXERCISES["ucb"].reference

if __name__ == "__main__":
    player = TreePlayer(play_out, ucb, record_game, games=1000)
    for size, connect in (6, 4), (15, 5):
        print(f"{size} x {size}, {connect} in a row")
        options = {"size": size, "connect": connect, "move_limit": None}
        print(match(player, classic, workers=1, **options), flush=True)
