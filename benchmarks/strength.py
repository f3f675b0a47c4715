"""The searcher's score against `classic`, or against an engine with as much time.

python benchmarks/strength.py
python benchmarks/strength.py --engine path/to/pbrain-rapfi

An engine keeps its own clock, so the report shows the processor time that each side
really used. An engine that fails ends the run, so no forfeit is counted as a result.
"""

import argparse
import json
import statistics
import time
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import psutil

from gomoku_lesson import BLACK, WHITE, Game
from gomoku_lesson.players import Engine, Searcher, classic
from gomoku_lesson.players.matches import read_openings
from gomoku_lesson.players.matches.one_game import MatchGame
from gomoku_lesson.players.matches.results import Results
from gomoku_lesson.players.search import budget

OPENINGS = [Path(__file__).with_name(f"{n}.txt") for n in ("openings", "more_openings")]
GRACE = 60  # seconds that an engine may spend waiting for a busy processor
FORMAT = 2


def use_cpu_time():
    """Stop the searcher's clock while it waits for a busy processor."""
    budget.time = SimpleNamespace(perf_counter=time.process_time)


def rival_seconds():
    """The processor time used so far by this process, and by an engine if one runs."""
    engines = [child.cpu_times() for child in psutil.Process().children(recursive=True)]
    return time.process_time() + sum(times.user + times.system for times in engines)


def play(opening, color, rival, seconds):
    """One game, with the searcher's nodes and the time of each side's moves."""
    game, searcher = Game.from_moves(opening), Searcher(seconds)
    nodes, times = 0, {"searcher": [], "rival": []}
    # With no live line left, it is a draw however the board is filled.
    while not game.is_over and (game.live_lines(BLACK) or game.live_lines(WHITE)):
        if game.to_move == color:
            start, thought = time.process_time(), searcher.think(game)
            times["searcher"].append(round(time.process_time() - start, 3))
            nodes += thought.nodes
            game.play(thought.point)
        else:
            start, point = rival_seconds(), rival(game)
            times["rival"].append(round(rival_seconds() - start, 3))
            game.play(point)
    memory = psutil.Process().memory_info().rss
    return {"moves": game.moves, "nodes": nodes, "times": times, "memory": memory}


def saved_games(path):
    lines = path.read_text("utf-8").splitlines() if path and path.exists() else []
    return list(map(json.loads, lines))


def report(records, rival_name):
    games, openings = [], [record["key"]["opening"] for record in records]
    for record, opening in zip(records, openings, strict=True):
        game = Game.from_moves(map(tuple, record["moves"]))
        names = ["searcher", rival_name][
            :: 1 if record["key"]["color"] == BLACK else -1
        ]
        games.append(
            MatchGame(*names, openings.index(opening), game.winner, None, game)
        )
    print(Results(["searcher", rival_name], games))
    for side, name in (("searcher", "searcher"), ("rival", rival_name)):
        times = [seconds for record in records for seconds in record["times"][side]]
        print(
            f"{name}, processor time a move: mean {statistics.mean(times):.2f} s, "
            f"median {statistics.median(times):.2f} s, longest {max(times):.2f} s"
        )
    nodes = sum(record["nodes"] for record in records)
    seconds = sum(sum(record["times"]["searcher"]) for record in records)
    memory = max(record["memory"] for record in records)
    print(f"{nodes / seconds:,.0f} nodes a second, {memory / 1e6:.0f} MB")


def arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--engine", help="a Gomocup engine; without it, classic")
    add("--seconds", type=float, default=1.0, help="for each side's move")
    add("--cpu-time", action="store_true", help="for the searcher's clock")
    add("--openings", type=int, default=60, help="use the first few")
    add("--backwards", action="store_true", help="lets a second run share the work")
    add("--save", type=Path, help="add each game to this file, and skip those in it")
    return parser.parse_args()


def main():
    args = arguments()
    if args.cpu_time:
        use_cpu_time()
    rival, name = nullcontext(classic), "classic"
    if args.engine:
        rival = Engine([args.engine], args.seconds, grace=GRACE)
        name = rival.name
    openings = [line for path in OPENINGS for line in read_openings(path)]
    setting = {"format": FORMAT, "rival": name, "time": [args.seconds, args.cpu_time]}
    keys = [
        setting | {"opening": opening, "color": color}
        for opening in openings[: args.openings]
        for color in (BLACK, WHITE)
    ]
    records = []
    for key in reversed(keys) if args.backwards else keys:
        record = next((r for r in saved_games(args.save) if r["key"] == key), None)
        if record is None:
            with rival as player:
                record = play(key["opening"], key["color"], player, args.seconds)
            record["key"] = key
            if args.save:
                with args.save.open("a", encoding="utf-8") as file:
                    print(json.dumps(record), file=file)
        records.append(record)
    report(records, name)


if __name__ == "__main__":
    main()
