"""What `players.train` scores against `classic` and `careful`, for several seeds.

python benchmarks/train.py
python benchmarks/train.py --cpu-time  # on a busy machine: count processor seconds
"""

import argparse
import os
import time
from dataclasses import replace
from pathlib import Path

OPENINGS = [Path(__file__).with_name(f"{more}openings.txt") for more in ("", "more_")]
TARGETS = {"classic": 0.7, "careful": 0.35}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--cpu-time", action="store_true")
    args = parser.parse_args()
    # One core. numpy reads these when it is first imported.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    from gomoku_lesson.players import LEVELS, match, train
    from gomoku_lesson.players.learning import training
    from gomoku_lesson.players.matches import read_openings

    if args.cpu_time:
        training.monotonic = time.process_time
    openings = [opening for file in OPENINGS for opening in read_openings(file)]

    def score(player, level, seed):
        rival = LEVELS[level].make(seed)
        results = match(player, rival, openings=openings, workers=1, progress=False)
        return results.standing(player.name).score

    scores = {level: [] for level in TARGETS}
    for seed in args.seeds:
        player = train(args.seconds, seed=seed, progress=False)
        print(f"seed {seed}: {player.games:,} games of self-play")
        for level in TARGETS:
            scores[level].append(score(player, level, seed))
            alone = score(replace(player, shortlist=None), level, seed)
            print(f"  {level}: {scores[level][-1]:.0%}, and {alone:.0%} with no search")
    untrained = score(train(games=0, seed=0, progress=False), "careful", 0)
    print(f"the search with no training, against careful: {untrained:.0%}")
    for level, target in TARGETS.items():
        mean, worst = sum(scores[level]) / len(args.seeds), min(scores[level])
        print(f"{level}: mean {mean:.0%}, worst {worst:.0%}, target {target:.0%}")


if __name__ == "__main__":
    main()
