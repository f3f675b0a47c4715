"""The searcher's score against `classic`, or against an outside engine.

python benchmarks/strength.py
python benchmarks/strength.py --engine path/to/pbrain-rapfi --engine-nodes 30000

An engine that fails ends the run, so no forfeit is ever counted as a result.
"""

import argparse
import json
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
ENGINE_SECONDS = 60  # ample, so that only its node limit stops the engine
FORMAT = 1


def use_cpu_time():
    """Stop the searcher's clock while it waits for a busy processor."""
    budget.time = SimpleNamespace(perf_counter=time.thread_time)


def play(opening, color, rival, seconds):
    """One game, with the score, nodes and time of each of the searcher's moves."""
    game, searcher, thoughts = Game.from_moves(opening), Searcher(seconds), []
    # With no live line left, it is a draw however the board is filled.
    while not game.is_over and (game.live_lines(BLACK) or game.live_lines(WHITE)):
        if game.to_move == color:
            start = budget.time.perf_counter()
            thought = searcher.think(game)
            spent = budget.time.perf_counter() - start
            thoughts.append((thought.score, thought.nodes, round(spent, 3)))
            game.play(thought.point)
        else:
            game.play(rival(game))
    memory = psutil.Process().memory_info().rss
    return {"moves": game.moves, "thoughts": thoughts, "memory": memory}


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
    thoughts = [thought for record in records for thought in record["thoughts"]]
    _scores, nodes, times = zip(*thoughts, strict=True)
    print(
        f"{sum(nodes) / sum(times):,.0f} nodes a second, longest move "
        f"{max(times):.3f} s, {max(r['memory'] for r in records) / 1e6:.0f} MB"
    )


def arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--engine", help="a Gomocup engine; without it, classic")
    add("--engine-nodes", type=int, default=30_000)
    add("--seconds", type=float, default=1.0)
    add("--cpu-time", action="store_true", help="count only the searcher's own time")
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
        rival = Engine([args.engine], ENGINE_SECONDS, {"max_node": args.engine_nodes})
        name = f"{rival.name}, {args.engine_nodes} nodes"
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
