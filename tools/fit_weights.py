"""Fit the searcher's network to games that the searcher plays against itself.

    python tools/fit_weights.py fit tools/self_play.jsonl.xz
    python tools/fit_weights.py play more.jsonl.xz --games 500 --seed 100000

`fit` starts from nothing and rewrites players/search/weights.json. `play` adds games to
a file, one a line: the cells played, and at each the search's choice and its score.
`--weights` names another file to write, or to play with. docs/contributor/data.md has
the command that makes the kept games.
"""

import argparse
import json
import lzma
import math
import random
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from gomoku_lesson import BLACK, Game
from gomoku_lesson.players.search import network, shapes
from gomoku_lesson.players.search.budget import Budget
from gomoku_lesson.players.search.evaluation import Evaluator
from gomoku_lesson.players.search.network import POOLED, TOTALLED
from gomoku_lesson.players.search.position import Position
from gomoku_lesson.players.search.quick_win import quick_win
from gomoku_lesson.players.search.searcher import Searcher
from gomoku_lesson.players.search.table import DECIDED
from gomoku_lesson.players.search.threats import FIVE, OPEN_FOUR

GAMES_FORMAT = 1
SIDE, CELLS = 15, 225
LONGEST_GAME = 70
EXPLORING = 0.08  # the share of moves left to chance, so that mistakes are seen too
HINDSIGHT = 0.6  # the share of a position's label that comes from the next position's

POINT, WIDE, NARROW = 64, 32, 16  # the sizes of the layers
BATCH, RATE, DECAY = 64, 0.01, 0.02
VALUE_WEIGHT = 8  # how much an error in the value counts, beside one in the move
SHARES = np.kron(network.region_shares(SIDE), network.region_shares(SIDE))


def random_opening(rng):
    """A few stones near each other, after which a short search sees no clear leader."""
    while True:
        span = rng.choice((5, 7, 7, 9))
        top, left = (rng.randint(1, SIDE - 1 - span) for _axis in range(2))
        near = [(top + row, left + col) for row in range(span) for col in range(span)]
        game = Game.from_moves(rng.sample(near, rng.randint(2, 8)))
        thought = Searcher(nodes=300).think(game)
        if thought.depth and abs(thought.score) < network.VALUE_SCALE:
            return game


def play_game(rng, nodes):
    """`result` is Black's: 1, 0.5 or 0. A move that needed no search has no score."""
    game, result = random_opening(rng), 0.5
    moves = [[row * SIDE + col, None, None] for row, col in game.moves]
    while len(moves) < LONGEST_GAME:
        position = Position.of(game)
        if FIVE in position.mine or quick_win(position, Budget()):
            result = int(position.color == BLACK)
            break
        thought = Searcher(nodes=nodes).think(game)
        cell = best = position.grid.cell(thought.point)
        if thought.depth and rng.random() < EXPLORING:
            _step, cells, reductions = Evaluator(position.grid).moves(position)
            [cell] = rng.choices(cells or [best], np.exp(-np.array(reductions or [0])))
        moves.append([cell, best, thought.score if thought.depth else None])
        game.play(position.grid.point(cell))
    return {"format": GAMES_FORMAT, "result": result, "moves": moves}


def play(path, games, nodes, seed):
    """Each game has a seed of its own, so that any one can be played again."""
    with lzma.open(path, "at", encoding="utf-8") as file:
        for number in range(games):
            record = play_game(random.Random(seed + number), nodes)
            print(json.dumps(record, separators=",:"), file=file)
            print(f"{number + 1} of {games} games", end="\r", flush=True)


def labels(record):
    """The mover's chance at each move: the search's view, mixed with what followed."""
    moves, chances = record["moves"], []
    chance = 1 - record["result"] if len(moves) % 2 else record["result"]
    for cell, best, score in reversed(moves):
        chance = 1 - chance
        if score is not None:
            seen = 0.5 + 0.5 * math.tanh(score / network.VALUE_SCALE / 2)
            hindsight = HINDSIGHT if cell == best and abs(score) < DECIDED else 0
            chance = seen + hindsight * (chance - seen)
        chances.append(chance)
    return chances[::-1]


def pattern_numbers(position):
    """[cell, side, direction]: the patterns, with the mover's side first."""
    sides = np.divmod(np.frombuffer(position.patterns, np.uint16), shapes.PATTERNS)
    sides = np.array(sides if position.color == BLACK else sides[::-1], np.uint8)
    return sides.reshape(2, 4, CELLS).transpose(2, 0, 1)


def examples(record, position):
    """(patterns, the cells to choose from, the best or -1, the label) by move."""
    for (cell, best, score), label in zip(record["moves"], labels(record), strict=True):
        if score is not None:
            options = np.frombuffer(position.stones, np.uint8) == 0
            if OPEN_FOUR in position.theirs:
                options[:] = False
                options[position.defences()] = True
            if options[best]:
                best = best if score > -DECIDED else -1  # no move is right when lost
                yield pattern_numbers(position), options, best, np.float32(label)
        position = position.play(cell)


def read_examples(paths):
    found, start = [], Position.of(Game())
    for path in paths:
        with lzma.open(path, "rt", encoding="utf-8") as file:
            for record in map(json.loads, file):
                if record["format"] != GAMES_FORMAT:
                    raise SystemExit(f"{path} is not in format {GAMES_FORMAT}.")
                found += examples(record, start)
    return [np.array(column) for column in zip(*found, strict=True)]


def shared_parts():
    """Builds the patterns' weights from parts, so that rare patterns learn from kin.

    A row is [side, straight or diagonal, pattern]. Its parts are its own, and those of
    all rows of its side with the same pattern, or the same shape and slant, or shape.
    """
    side, slant, shape, room = np.indices((2, 2, shapes.OVERLINE + 1, shapes.ROOMS))
    shape[shape == shapes.OVERLINE] = shapes.NOTHING
    kinds = [(slant, room), (room,), (slant, room > 0), (room > 0,)]
    parts = []
    for kind in kinds:
        keys = np.stack([side, shape, *kind]).reshape(len(kind) + 2, -1).T
        groups = np.unique(keys, axis=0, return_inverse=True)[1].ravel()
        parts.append(np.eye(groups.max() + 1, dtype=np.float32)[groups])
    return np.hstack(parts)


PARTS = shared_parts()
FIRST_ROWS = shapes.PATTERNS * np.array([[0, 0, 1, 1], [2, 2, 3, 3]], np.int32)


def first_weights(rng):
    def noise(scale, *size):
        return rng.normal(0, scale, size).astype(np.float32)

    patterns = noise(0.01, PARTS.shape[1], POINT)
    # The last parts are [side, shape, empty or not]. Strong shapes start out louder.
    loudness = np.tile(np.outer(np.arange(shapes.OVERLINE) - 2, [0, 0.05]).ravel(), 2)
    patterns[-len(loudness) :] += (
        noise(1, len(loudness), POINT) * loudness.clip(0)[:, None]
    )
    return {
        "patterns": patterns,
        "region": noise(0.14, POINT, WIDE),
        "region_bias": noise(0, WIDE),
        "board": noise(0.15, WIDE, WIDE),
        "board_bias": noise(0, WIDE),
        "value": noise(0.1, WIDE),
        "move": noise(0.18, POINT, NARROW),
        "context": noise(0.05, WIDE, NARROW),
        "urgency": noise(0.4, NARROW),
    }


def pool(shares, rows):
    """Mix rows that are [cell or region, example] along the first of those."""
    return (shares @ rows.reshape(shares.shape[1], -1)).reshape(-1, rows.shape[1])


def slopes(w, patterns, options, best, label):
    """(the slope of the loss for each weight, the loss in value, the loss in moves).

    The first half is network.py again, for a batch. The second retraces its steps.
    """
    count = len(label)
    rows = (patterns + FIRST_ROWS).transpose(1, 0, 2, 3).ravel()
    starts = np.arange(0, len(rows) + 1, 8, dtype=np.int32)
    ones = np.ones(len(rows), np.float32)
    inputs = csr_array((ones, rows, starts), shape=(CELLS * count, len(PARTS)))
    points = inputs @ (PARTS @ w["patterns"])
    points *= (lit := points > 0)
    pooled = pool(SHARES * POOLED, points)
    regions = np.maximum(pooled @ w["region"] + w["region_bias"], 0)
    totals = regions.reshape(-1, count, WIDE).sum(0) * TOTALLED
    board = np.maximum(totals @ w["board"] + w["board_bias"], 0)
    chance = (0.5 + 0.5 * np.tanh(board @ w["value"] / 2)).clip(1e-6, 1 - 1e-6)
    moves = points @ w["move"] + pool(SHARES.T, regions @ w["context"])
    moves *= (active := moves > 0)
    urgency = np.where(options, (moves @ w["urgency"]).reshape(CELLS, count).T, -99)
    odds = np.exp(np.maximum(urgency - urgency.max(1, keepdims=True), -25))
    odds /= odds.sum(1, keepdims=True)
    chosen, known = (np.arange(count), best), best >= 0
    value_loss = -label @ np.log(chance) - (1 - label) @ np.log(1 - chance)
    move_loss = -np.log(odds[chosen]) @ known

    odds[chosen] -= 1
    d_urgency = (odds * known[:, None]).T.ravel()
    d_moves = d_urgency[:, None] * w["urgency"]
    d_moves *= active
    d_context = pool(SHARES, d_moves)
    d_value = VALUE_WEIGHT * (chance - label)
    d_board = d_value[:, None] * w["value"] * (board > 0)
    d_regions = np.tile(d_board @ w["board"].T * TOTALLED, (len(SHARES), 1))
    d_regions = (d_regions + d_context @ w["context"].T) * (regions > 0)
    d_points = pool(SHARES.T * POOLED, d_regions @ w["region"].T)
    d_points += d_moves @ w["move"].T
    d_points *= lit
    slope = {
        "patterns": PARTS.T @ (inputs.T @ d_points),
        "region": pooled.T @ d_regions,
        "region_bias": d_regions.sum(0),
        "board": totals.T @ d_board,
        "board_bias": d_board.sum(0),
        "value": d_value @ board,
        "move": points.T @ d_moves,
        "context": regions.T @ d_context,
        "urgency": d_urgency @ moves,
    }
    return slope, value_loss, move_loss


def fit(data, passes, seed):
    """Adam: each weight steps along its recent slope, divided by that slope's size."""
    rng, count = np.random.default_rng(seed), len(data[0])
    w = first_weights(rng)
    mean, square = ({name: 0 * layer for name, layer in w.items()} for _ in range(2))
    step, steps = 0, passes * (count // BATCH)
    for _pass in range(passes):
        losses = np.zeros(2)
        for batch in rng.permutation(count)[count % BATCH :].reshape(-1, BATCH):
            slope, *loss = slopes(w, *(column[batch] for column in data))
            losses += loss
            step += 1
            rate = RATE * min(step / 100, 1 - step / steps)
            for name, new in slope.items():
                new += 1e-12  # numbers that fade to almost nothing are slow to add
                mean[name] += 0.1 * (new - mean[name])
                square[name] += 0.01 * (new**2 - square[name])
                push = mean[name] / (np.sqrt(square[name]) + 1e-3)
                w[name] -= rate * (push + DECAY * w[name])
        print(
            "loss in value {:.4f}, in moves {:.4f}".format(*losses / count), flush=True
        )
    return w


def whole_numbers(w):
    """The weights as network.py reads them."""
    w = w | {"patterns": PARTS @ w["patterns"]}
    w = {
        name: np.rint(layer * network.UNIT) / network.UNIT for name, layer in w.items()
    }
    # The network measures from the empty board, so the bias must hold what that gives.
    rows = pattern_numbers(Position.of(Game())) + FIRST_ROWS
    points = np.maximum(w["patterns"][rows].sum((1, 2)), 0)
    regions = np.maximum(POOLED * SHARES @ points @ w["region"] + w["region_bias"], 0)
    w["board_bias"] += TOTALLED * regions.sum(0) @ w["board"]
    w["patterns"] = w["patterns"].reshape(2, 2, shapes.PATTERNS, POINT)
    return {
        name: np.rint(layer * network.UNIT).astype(int) for name, layer in w.items()
    }


def write_weights(w, path):
    layers = {name: layer.tolist() for name, layer in whole_numbers(w).items()}
    text = json.dumps({"format": network.FORMAT} | layers, separators=",:")
    path.write_text(text.replace("],", "],\n") + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("action", choices=["play", "fit"])
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--nodes", type=int, default=1200)
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--weights", type=Path, default=network.WEIGHTS_FILE)
    args = parser.parse_args()
    network.WEIGHTS_FILE = args.weights
    if args.action == "play":
        play(args.files[0], args.games, args.nodes, args.seed)
    else:
        weights = fit(read_examples(args.files), args.passes, args.seed)
        write_weights(weights, network.WEIGHTS_FILE)
