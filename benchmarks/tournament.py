"""Does a class of thirty fit in a period, and can its standings be believed?

python benchmarks/tournament.py slow      # 42 minutes on two cores
python benchmarks/tournament.py quick     # ordinary entries
python benchmarks/tournament.py ranges    # simulated, with known strengths

For a shorter run, give fewer --entries and --minutes.
"""

import argparse
import csv
import os
import subprocess
import sys
import time
import timeit
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from gomoku_lesson import load_games
from gomoku_lesson.classroom.tournament.pairing import meetings
from gomoku_lesson.classroom.tournament.standings import ratings

ENTRIES, LEVELS, PERIOD = 30, 4, 45 * 60
# The spread of each player's strength. A lead of 1 is odds of e to 1.
FIELDS = {
    "close": [0.5] * 34,
    "middling": [1.5] * 34,
    "wide": [3] * 34,
    "most alike": [0.3] * 24 + [4] * 10,
}
QUICK = """
import numpy as np
from gomoku_lesson.players import classic_scores

def my_player(game):
    attack, defence = classic_scores(game)
    scores = (attack + defence + 1) * np.random.rand(15, 15) ** {noise}
    return max(game.empty_points(), key=lambda point: scores[point])
"""
# It only defends, so that its games last, and spends the rest of its second counting.
SLOW = """
from gomoku_lesson.players import classic_scores

def my_player(game):
    attack, defence = classic_scores(game)
    move = max(game.empty_points(), key=lambda point: (defence[point], -attack[point]))
    for turn in range({turns}):
        total = turn % 7
    return move
"""


def turns_in(seconds):
    """How many turns of the slow entry's loop take so long in ordinary Python."""
    loop = "for turn in range(10**6): total = turn % 7"
    taken = min(timeit.repeat(loop, timer=time.process_time, number=1))
    return int(10**6 * seconds / taken)


def time_a_class(source, entries, options):
    turns = turns_in(0.9)
    with TemporaryDirectory() as scratch:
        hand_ins, out = Path(scratch, "hand-ins"), Path(scratch, "out")
        for number in range(entries):
            file = hand_ins / f"learner {number:02}" / "my_gomoku.py"
            file.parent.mkdir(parents=True)
            text = source.format(noise=number / 10, turns=turns)
            file.write_text(text, encoding="utf-8")
        command = ["tournament", hand_ins, "--out", out, "--jobs", "2", *options]
        began = time.monotonic()
        subprocess.run([sys.executable, "-m", "gomoku_lesson", *command], check=True)
        seconds = time.monotonic() - began
        with (out / "standings.csv").open(encoding="utf-8-sig") as table:
            rows = list(csv.DictReader(table))
        records = load_games(out / "games.sgf")
    games = [int(row["games"]) for row in rows]
    print(f"{seconds / 60:.1f} minutes: {seconds / PERIOD:.2f} of a period (target: 1)")
    processor = sum(os.times()[2:4])  # of child processes, which Windows does not give
    print(f"{processor:.0f} s of processor time, {processor / len(records):.2f} a game")
    print(f"{len(records)} games, from {min(games)} to {max(games)} for each player")
    print(f"{np.mean([len(each.moves) for each in records]):.0f} moves in a game")
    print(sum(each.claimed_result == "0" for each in records), "draws")
    print(sum(int(row["forfeits"]) for row in rows), "forfeits")


def simulate(truth, games_each, chance, is_swiss=True):
    """Each opening favours one colour, by as much as a strength of about 1."""
    players = len(truth)
    points, held = np.zeros((players, players)), np.zeros((players, players), int)
    pairs = meetings(held, 1, lambda: points if is_swiss else np.zeros_like(points))
    for first, second in islice(pairs, players * games_each // 4):
        for edge in chance.normal() * np.array([1, -1]):
            won = truth[first] - truth[second] + edge > chance.logistic()
            points[(first, second) if won else (second, first)] += 1
    return ratings(points)


def true_scores(truth):
    edges = np.random.default_rng(0).normal(size=(400, 1, 1))
    leads = truth[:, None] - truth[None, :] + np.concatenate([edges, -edges])
    return ((1 / (1 + np.exp(-leads))).mean(0).sum(1) - 0.5) / (len(truth) - 1)


def judge(field, games_each, repeats, is_swiss=True):
    """How often each range holds the truth, and how well the order is recovered."""
    chance, found = np.random.default_rng(1), []
    for _repeat in range(repeats):
        truth = chance.normal(0, FIELDS[field])
        places, scores = (-truth).argsort().argsort() + 1, true_scores(truth)
        rows = simulate(truth, games_each, chance, is_swiss)
        both = list(zip(rows, scores, places, strict=True))
        found.append(
            [
                np.mean([r.low <= score <= r.high for r, score, _place in both]),
                np.mean([r.best_place <= p <= r.worst_place for r, _score, p in both]),
                np.corrcoef([r.place for r in rows], places)[0, 1],
            ]
        )
    return np.mean(found, axis=0)


def check_ranges(repeats):
    print(
        "field       games each  score held  place held  rank correlation  (not Swiss)"
    )
    for field in FIELDS:
        for games_each in (4, 12, 66):
            score, place, order = judge(field, games_each, repeats)
            blind = order
            if games_each < 66:
                blind = judge(field, games_each, repeats, is_swiss=False)[2]
            figures = f"{score:11.0%} {place:11.0%} {order:17.2f} {blind:12.2f}"
            print(f"{field:10} {games_each:11} {figures}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["slow", "quick", "ranges"])
    parser.add_argument("--repeats", type=int, default=30, help="of each simulation")
    parser.add_argument("--entries", type=int, default=ENTRIES)
    args, options = parser.parse_known_args()  # the rest are the command's
    if args.part == "ranges":
        check_ranges(args.repeats)
    else:
        time_a_class(SLOW if args.part == "slow" else QUICK, args.entries, options)


if __name__ == "__main__":
    main()
