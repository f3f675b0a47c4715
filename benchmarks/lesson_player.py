"""Lesson 10's player, with the worked answers, against classic. The target is 80%.

Each move is timed in processor time. The tournament allows one second.
"""

import argparse
import time
from statistics import median

from gomoku_lesson import my
from gomoku_lesson.players import classic, match


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, default=50, help="two games each")
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()
    seconds = []

    def searching_player(game):
        start = time.process_time()
        move = my.search_move(game, 4, my.likely_moves, my.turn_score)
        seconds.append(time.process_time() - start)
        return move

    options = {"openings": args.openings, "seed": args.seed, "progress": False}
    print(match(searching_player, classic, workers=1, **options))
    print(
        f"{len(seconds)} moves: median {median(seconds):.3f} s, "
        f"slowest {max(seconds):.3f} s"
    )


if __name__ == "__main__":
    main()
