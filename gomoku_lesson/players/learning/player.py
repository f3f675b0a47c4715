"""A trained player: it searches with what it has learned, and is saved as numbers."""

import json
import os
from dataclasses import astuple, dataclass
from pathlib import Path

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point, Shape
from gomoku_lesson.language import _
from gomoku_lesson.players.learning.inputs import INPUTS, Boards, Floats, Numbers
from gomoku_lesson.players.learning.shortlist import SORTS, Shortlist
from gomoku_lesson.players.learning.value import UNITS, WIN, ValueNetwork, judge
from gomoku_lesson.players.turn import begin_turn, centre, playable_points
from gomoku_lesson.saving import save_as, typed_path
from gomoku_lesson.system_errors import explained
from gomoku_lesson.text import decode

KIND, FORMAT = "gomoku-lesson learned player", 2
LARGEST_FILE = 1_000_000  # bytes; ours take about 160,000
LOOKS, WIDTH = 40, 16  # positions searched for a move, and replies tried in each
DISCOUNT = 0.99  # for each move, so that it wins sooner and loses later
TIE = 1e-4  # closer totals are equal: machines round them differently


@dataclass(eq=False, repr=False)
class LearnedPlayer:
    """What `train` returns. `size`, `connect` and `games` say how it was trained."""

    network: ValueNetwork
    shortlist: Shortlist | None  # format 1 had none, and looks one move ahead
    size: Shape
    connect: int
    games: int = 0
    name: str = "learned"

    def __call__(self, game: Game) -> Point:
        begin_turn(game)
        if not game.board.any():
            return centre(game)
        points = playable_points(game)
        moves = np.array([row * game.size[1] + col for row, col in points])
        root = Node(self.network, Boards.of(game), moves)
        if self.shortlist:
            for _look in range(LOOKS):
                root.deepen(self.shortlist)
        # When all that it searched is lost, the rest would only lose sooner.
        return points[root.best(list(root.children))]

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
        counts = self.shortlist and self.shortlist.counts.tolist()
        about |= {"weights": weights, "shortlist": counts}
        text = json.dumps({"kind": KIND, "format": FORMAT, **about})
        return f"{text}\n".encode()


class Node:
    """A position in a best-first minimax search, with a total for each move tried."""

    def __init__(self, network: ValueNetwork, board: Boards, moves: Numbers) -> None:
        self.network, self.after = network, board.after(moves[:, None])
        self.totals = judge(network, self.after)[1]
        self.children: dict[int, Node] = {}

    def best(self, among: list[int] | None = None) -> int:
        totals = self.totals[among := among or list(range(len(self.totals)))]
        return among[np.argmax(totals >= totals.max() - TIE)]

    def deepen(self, shortlist: Shortlist) -> None:
        """Follow both sides' best moves to their end, and look one move further."""
        if (best := self.best()) in self.children:
            self.children[best].deepen(shortlist)
        elif self.totals[best] < WIN and (board := self.after.only([best])).empty.any():
            moves, _sorts = shortlist.choose(board, np.random.default_rng(0), WIDTH)
            self.children[best] = Node(self.network, board, np.unique(moves))
        else:
            return
        self.totals[best] = -DISCOUNT * self.children[best].totals.max()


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
            shapes = (INPUTS + 1,), (INPUTS + 1, UNITS), (UNITS,), (INPUTS + 1,)
            network = ValueNetwork(*map(_checked, saved["weights"], shapes))
            counts = saved.get("shortlist")
            shortlist = Shortlist(_checked(counts, (2, SORTS**2))) if counts else None
            return LearnedPlayer(network, shortlist, *about, Path(path).stem)
        message = _("{path} was saved by a newer version of the course.")
    except (ValueError, TypeError, KeyError, ArithmeticError, RecursionError):
        message = _("{path} is not a saved learned player, or it is damaged.")
    raise GomokuError(message.format(path=path))


def _checked(numbers: object, shape: tuple[int, ...]) -> Floats:
    with np.errstate(over="raise"):
        array = np.array(numbers, np.float32)
    if array.shape != shape or not np.isfinite(array).all():
        raise ValueError
    return array
