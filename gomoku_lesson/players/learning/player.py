"""A trained player: it looks one move ahead, and is saved as plain numbers."""

import json
import os
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point, Shape
from gomoku_lesson.language import _
from gomoku_lesson.players.learning.inputs import (
    INPUTS,
    Boards,
    Floats,
    count_inputs,
)
from gomoku_lesson.players.learning.value import ValueNetwork, scaled
from gomoku_lesson.players.turn import begin_turn, centre, playable_points
from gomoku_lesson.saving import save_as, typed_path
from gomoku_lesson.system_errors import explained
from gomoku_lesson.text import decode

KIND, FORMAT = "gomoku-lesson learned player", 1
LARGEST_FILE = 1_000_000  # bytes; ours take about 115,000


def judge(network: ValueNetwork, boards: Boards) -> tuple[Floats, Floats]:
    """Each board's inputs, and the network's total for it: infinity for a win."""
    inputs = scaled(count_inputs(boards))
    return inputs, np.where(boards.won(), np.inf, network.totals(inputs))


@dataclass(eq=False, repr=False)
class LearnedPlayer:
    """What `train` returns. `size`, `connect` and `games` say how it was trained."""

    network: ValueNetwork
    size: Shape
    connect: int
    games: int = 0
    name: str = "learned"

    def __call__(self, game: Game) -> Point:
        begin_turn(game)
        if not game.board.any():
            return centre(game)
        points = playable_points(game)
        moves = np.array([[row * game.size[1] + col] for row, col in points])
        _inputs, totals = judge(self.network, Boards.of(game).after(moves))
        return points[totals.argmax()]

    def __repr__(self) -> str:
        text = _("<a player that learned from {games:,} games on {rows} × {cols}>")
        return text.format(games=self.games, rows=self.size[0], cols=self.size[1])

    def save(self, path: str | os.PathLike[str], overwrite: bool = False) -> None:
        """Write a .json file for `load_player`, or for `gomoku-lesson match`."""
        if Path(path).suffix.lower() != ".json":
            message = _("Cannot save {path}: a learned player's name ends in .json.")
            raise GomokuError(message.format(path=path))
        save_as(path, self.to_bytes(), overwrite)

    def to_bytes(self) -> bytes:
        about = {"size": self.size, "connect": self.connect, "games": self.games}
        weights = [each.tolist() for each in astuple(self.network)]
        text = json.dumps({"kind": KIND, "format": FORMAT, **about, "weights": weights})
        return f"{text}\n".encode()


def load_player(path: str | os.PathLike[str]) -> LearnedPlayer:
    """The player that `save` wrote, named after its file. Nothing in it is run."""
    refusal = _("Cannot open {name}: {reason}.")
    with explained(refusal, path), typed_path(path).open("rb") as file:
        data = file.read(LARGEST_FILE)
    try:
        saved = json.loads(decode(data) or "")
        if saved["kind"] != KIND:
            raise ValueError
        if saved["format"] <= FORMAT:
            rows, cols = map(int, saved["size"])
            about = (rows, cols), int(saved["connect"]), int(saved["games"])
            return LearnedPlayer(_network(saved["weights"]), *about, Path(path).stem)
        message = _("{path} was saved by a newer version of the course.")
    except (ValueError, TypeError, KeyError, ArithmeticError, RecursionError):
        message = _("{path} is not a saved learned player, or it is damaged.")
    raise GomokuError(message.format(path=path))


def _network(weights: list[object]) -> ValueNetwork:
    with np.errstate(over="raise"):
        network = ValueNetwork(*(np.array(each, np.float32) for each in weights))
    units = network.from_units.size
    shapes = [(INPUTS + 1,), (INPUTS + 1, units), (units,), (INPUTS + 1,)]
    for each, shape in zip(astuple(network), shapes, strict=True):
        if each.shape != shape or not np.isfinite(each).all():
            raise ValueError
    return network
