"""Each level's score against the level below it. The target is 75% of games won."""

import argparse
from itertools import pairwise
from pathlib import Path

from strength import use_cpu_time

from gomoku_lesson.players import LEVELS, round_robin
from gomoku_lesson.players.matches import read_openings

OPENINGS = Path(__file__).with_name("openings.txt")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, default=30, help="use the first few")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    parser.add_argument(
        "levels", nargs="*", default=list(LEVELS), help="from the lowest"
    )
    args = parser.parse_args()
    if args.cpu_time:
        use_cpu_time()
    openings = read_openings(OPENINGS)[: args.openings]
    for lower, upper in pairwise(args.levels):
        players = {name: LEVELS[name].make(seed=0) for name in (upper, lower)}
        results = round_robin(players, openings=openings, workers=1)
        row = results.standing(upper)
        print(
            f"{upper} against {lower}: won {row.wins}, drew {row.draws}, "
            f"lost {row.losses}; {row.wins / len(results.games):.0%} won",
            flush=True,
        )


if __name__ == "__main__":
    main()
