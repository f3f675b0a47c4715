"""The searcher's score against `classic`, or against an outside engine.

python benchmarks/strength.py
python benchmarks/strength.py --engine path/to/pbrain-rapfi --engine-nodes 1000
"""

import argparse
import threading
import time
from pathlib import Path

import psutil

from gomoku_lesson.players import Engine, Searcher, classic, round_robin
from gomoku_lesson.players.matches import read_openings

OPENINGS = Path(__file__).with_name("openings.txt")
ENGINE_SECONDS = 10  # ample, so that only its node limit stops the engine


class Measured:
    """A searcher that notes its nodes, time and memory at every move."""

    def __init__(self, seconds):
        self.searcher = Searcher(seconds)
        self.nodes, self.times, self.memory = 0, [], 0
        self._lock = threading.Lock()  # a match copies any player that it can

    def __call__(self, game):
        start = time.perf_counter()
        thought = self.searcher.think(game)
        self.times.append(time.perf_counter() - start)
        self.nodes += thought.nodes
        self.memory = max(self.memory, psutil.Process().memory_info().rss)
        return thought.point


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", help="a Gomocup engine; without it, classic")
    parser.add_argument("--engine-nodes", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--openings", type=int, default=30, help="use the first few")
    args = parser.parse_args()
    searcher = Measured(args.seconds)
    players = {"searcher": searcher, "classic": classic}
    if args.engine:
        engine = Engine([args.engine], ENGINE_SECONDS, {"max_node": args.engine_nodes})
        players = {"searcher": searcher, f"engine, {args.engine_nodes} nodes": engine}
    openings = read_openings(OPENINGS)[: args.openings]
    print(round_robin(players, openings=openings, workers=1))
    print(
        f"{searcher.nodes / sum(searcher.times):,.0f} nodes a second, "
        f"longest move {max(searcher.times):.3f} s, {searcher.memory / 1e6:.0f} MB"
    )


if __name__ == "__main__":
    main()
