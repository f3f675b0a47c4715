"""What `players.train` scores against `classic`, for each of several seeds.

python benchmarks/train.py
python benchmarks/train.py --cpu-time  # on a busy machine: count processor seconds
"""

import argparse
import os
import time
from pathlib import Path

OPENINGS = Path(__file__).with_name("openings.txt")
TARGET = 0.7


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--cpu-time", action="store_true")
    args = parser.parse_args()
    # One core. numpy reads these when it is first imported.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    from gomoku_lesson.players import classic, match, train
    from gomoku_lesson.players.learning import training
    from gomoku_lesson.players.matches import read_openings

    if args.cpu_time:
        training.monotonic = time.process_time
    scores = []
    for seed in args.seeds:
        player = train(args.seconds, seed=seed, progress=False)
        # The 60 games of the target are few, so 200 more check them.
        row, more = (
            match(player, classic, openings=each, workers=1, progress=False).standing(
                player.name
            )
            for each in (read_openings(OPENINGS), 100)
        )
        scores.append(row.score)
        print(
            f"seed {seed}: {player.games:,} games of self-play, then {row.wins} won, "
            f"{row.draws} drawn, {row.losses} lost: {row.score:.0%}; "
            f"{more.score:.0%} on generated openings",
            flush=True,
        )
    print(f"worst {min(scores):.0%}, target {TARGET:.0%}")


if __name__ == "__main__":
    main()
