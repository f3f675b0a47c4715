"""Fit the searcher's weights to games that it plays against itself.

    python tools/fit_weights.py play games.jsonl --games 500
    python tools/fit_weights.py fit games.jsonl

`play` adds games to the file. `fit` rewrites the numbers in players/search/weights.py.
"""

import argparse
import json
import random
import re
from functools import cache
from pathlib import Path

import numpy as np

from gomoku_lesson import Game
from gomoku_lesson.players.search import weights
from gomoku_lesson.players.search.alpha_beta import DECIDED
from gomoku_lesson.players.search.budget import Budget
from gomoku_lesson.players.search.evaluation import features
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.players.search.quick_win import quick_win
from gomoku_lesson.players.search.searcher import Searcher
from gomoku_lesson.players.search.threats import FIVE, OPEN_FOUR

ROWS = list(weights.WEIGHTS)
VALUE_SCALE = 200  # points of value for each factor of e in the odds of winning
URGENCY_SCALE = 100  # the same for a move's chance of being chosen
RESULT_SHARE = 0.4  # of a position's label; the rest is the search's own score
LONGEST_GAME = 110


def random_opening(rng):
    """A few stones near each other, after which a short search sees no clear leader."""
    while True:
        top, left = rng.randint(2, 6), rng.randint(2, 6)
        near = [(top + row, left + col) for row in range(7) for col in range(7)]
        game = Game.from_moves(rng.sample(near, rng.randint(3, 7)))
        if abs(Searcher(nodes=500).think(game).score) < VALUE_SCALE:
            return game


def play(path, games, nodes, seed):
    rng, searcher = random.Random(seed), Searcher(nodes=nodes)
    for _number in range(games):
        game = random_opening(rng)
        scores = [None] * len(game.moves)
        while not game.is_over and len(scores) < LONGEST_GAME:
            thought = searcher.think(game)
            scores.append(thought.score if thought.depth else None)
            game.play(thought.point)
        record = {"moves": game.moves, "scores": scores, "winner": game.winner}
        with path.open("a", encoding="utf-8") as file:
            print(json.dumps(record), file=file)


@cache
def row_counts(code):
    """How often each row of the weights applies to a point with this code."""
    rows = list(features(tuple(sorted(int(digit, 16) for digit in f"{code:04x}"))))
    return np.array([rows.count(row) for row in ROWS], dtype=np.int8)


def point_features(position):
    """For each cell, the counts for the mover's shapes and then the rival's."""
    black, white = np.split(
        np.array([row_counts(c) for c in position.codes.tolist()]), 2
    )
    return np.hstack([black, white] if position.color == 1 else [white, black])


def searched_positions(paths):
    """(position, cell chosen, its score, the mover's result) for each real choice."""
    for line in (
        line for path in paths for line in path.read_text("utf-8").splitlines()
    ):
        record, position = json.loads(line), Position.of(Game())
        for point, score in zip(record["moves"], record["scores"], strict=True):
            cell = position.grid.cell(point)
            if (
                score is not None
                and FIVE not in position.theirs
                and not quick_win(position, Budget())
            ):
                winner = record["winner"]
                result = 0.5 if winner is None else float(winner == position.color)
                yield position, cell, score, result
            position = position.play(cell)


def chance(points):
    return 0.5 + 0.5 * np.tanh(points / 2)


def fit_values(totals, labels):
    """Logistic regression by Newton's method. The last weight is the tempo."""
    x = np.hstack([np.array(totals, dtype=float), np.ones((len(totals), 1))])
    w, ridge = np.zeros(x.shape[1]), 10 * np.eye(x.shape[1])
    for _step in range(8):
        p = chance(x @ w)
        curvature = (x.T * (p * (1 - p))) @ x + ridge
        w -= np.linalg.solve(curvature, x.T @ (p - labels) + ridge @ w)
    print(f"values: {len(x)} positions, error {np.std(chance(x @ w) - labels):.4f}")
    return w * VALUE_SCALE


def fit_urgency(choices):
    """Softmax regression on (features of the options, index chosen), likewise."""
    w = np.zeros(2 * len(ROWS))
    ridge = 3 * np.eye(len(w))
    for step in range(10):
        slope, curvature, hits = ridge @ w, ridge.copy(), 0
        for options, chosen in choices:
            x = options.astype(float)
            p = np.exp(x @ w - (x @ w).max())
            p /= p.sum()
            mean = p @ x
            slope += mean - x[chosen]
            curvature += (x.T * p) @ x - np.outer(mean, mean)
            hits += p.argmax() == chosen
        w -= np.linalg.solve(curvature, slope) * min(1, 0.15 * (step + 1))
    print(f"urgency: {len(choices)} moves, {hits / len(choices):.1%} ranked first")
    return w * URGENCY_SCALE


def fit(paths):
    totals, labels, choices = [], [], []
    for position, cell, score, result in searched_positions(paths):
        counts = point_features(position)
        if OPEN_FOUR in position.theirs:
            options = position.defences()
        else:
            options = list(range(position.grid.cells))
        totals.append(counts.sum(axis=0))
        labels.append(
            RESULT_SHARE * result + (1 - RESULT_SHARE) * chance(score / VALUE_SCALE)
        )
        if score > -DECIDED and cell in options:
            choices.append((counts[options], options.index(cell)))
    *values, tempo = fit_values(totals, np.array(labels))
    write_weights(round(tempo), np.concatenate([values, fit_urgency(choices)]))


def write_weights(tempo, numbers):
    rows = iter(np.rint(numbers).astype(int).reshape(4, -1).T.tolist())
    path = Path(weights.__file__)
    text = re.sub(r"TEMPO = -?\d+", f"TEMPO = {tempo}", path.read_text("utf-8"))
    text = re.sub(r"\): \([-\d, ]+\)", lambda _old: f"): {tuple(next(rows))}", text)
    path.write_text(text, "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("action", choices=["play", "fit"])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if args.action == "play":
        play(args.files[0], args.games, args.nodes, args.seed)
    else:
        fit(args.files)
