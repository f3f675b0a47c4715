"""Play one game between two players, whatever they get up to."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from math import inf
from time import monotonic

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, opponent
from gomoku_lesson.players.asking import AnyPlayer, Reply, ask
from gomoku_lesson.running.modules import OwnModules

Asker = Callable[[Game, float], Reply]  # gets a move within so many seconds


@dataclass(frozen=True)
class Pairing:
    """A game that is still to be played."""

    black: str
    white: str
    opening: int
    start: Game
    seed: int
    move_limit: float
    game_limit: float = inf  # seconds, after which it is a draw


@dataclass(frozen=True)
class MatchGame:
    """A played game. After a forfeit, `game` stops just before the move that failed."""

    black: str
    white: str
    opening: int
    winner: int | None
    forfeit: str | None
    game: Game = field(repr=False)

    def score(self, name: str) -> float:
        """What the named player earned: 1 for a win, 0.5 for a draw, 0 for a loss."""
        if self.winner is None:
            return 0.5
        return float(name == (self.black if self.winner == BLACK else self.white))

    @property
    def loser(self) -> str | None:
        if self.winner is None:
            return None
        return self.white if self.winner == BLACK else self.black


@dataclass(frozen=True)
class Seat:
    """A player in one game, and the modules that are its own during that game."""

    player: AnyPlayer
    modules: OwnModules | None = None

    def ask(self, game: Game, seconds: float, keep_printed: bool = False) -> Reply:
        with self.modules.in_use() if self.modules else nullcontext():
            return ask(self.player, game, seconds, keep_printed)


def play_game(pairing: Pairing, black: Asker, white: Asker) -> MatchGame:
    game, forfeit = pairing.start.copy(), None
    end = monotonic() + pairing.game_limit
    while not game.is_over and forfeit is None and monotonic() < end:
        reply = (black if game.to_move == BLACK else white)(game, pairing.move_limit)
        if reply.point is None:
            forfeit = reply.complaint
        else:
            game.play(reply.point)
    return ended(pairing, game, forfeit)


def ended(pairing: Pairing, game: Game, forfeit: str | None) -> MatchGame:
    """A forfeit is always by the player to move."""
    winner = game.winner if forfeit is None else opponent(game.to_move)
    return MatchGame(
        pairing.black, pairing.white, pairing.opening, winner, forfeit, game
    )


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Make players that call `random` or `np.random` repeatable, then put both back."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
