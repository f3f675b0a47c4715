"""Each level's score against the level below it. The target is 75% of games won."""

import argparse
from itertools import pairwise
from pathlib import Path

from gomoku_lesson.players import LEVELS, round_robin
from gomoku_lesson.players.matches import read_openings

OPENINGS = Path(__file__).with_name("openings.txt")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, default=30, help="use the first few")
    parser.add_argument("--workers", type=int, default=1)
    args = parser.parse_args()
    openings = read_openings(OPENINGS)[: args.openings]
    for lower, upper in pairwise(LEVELS):
        players = {name: LEVELS[name].make(seed=0) for name in (upper, lower)}
        results = round_robin(players, openings=openings, workers=args.workers)
        row = results.standing(upper)
        print(
            f"{upper} against {lower}: won {row.wins}, drew {row.draws}, "
            f"lost {row.losses}; {row.wins / len(results.games):.0%} won",
            flush=True,
        )


if __name__ == "__main__":
    main()
