"""Play one game between two players, whatever they get up to."""

import random
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from math import inf

import numpy as np

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import BLACK, opponent
from gomoku_lesson.players.asking import AnyPlayer, Reply, ask
from gomoku_lesson.records.record import RESULTS, Record
from gomoku_lesson.running.modules import OwnModules

Asker = Callable[[Game], Reply]


@dataclass(frozen=True)
class Pairing:
    """A game that is still to be played."""

    black: str
    white: str
    opening: int
    start: Game
    seed: int
    move_limit: float
    game_limit: float = inf  # seconds that all the moves may take, before it is a draw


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

    def record(self) -> Record:
        record = replace(Record.of(self.game), black=self.black, white=self.white)
        if self.forfeit:
            record.claimed_result = RESULTS[self.winner] + "F"
            record.comment = self.forfeit
        return record


@dataclass(frozen=True)
class LoadedPlayer:
    """A player in one game, and the modules that are its own during that game."""

    player: AnyPlayer
    modules: OwnModules | None = None

    def ask(self, pairing: Pairing, game: Game, keep_printed: bool = False) -> Reply:
        """Ask for a move. Each has its own seed, wherever the rival runs."""
        seed = zlib.crc32(bytes(len(game.moves) + 1), pairing.seed)
        with self.modules.in_use() if self.modules else nullcontext(), seeded(seed):
            return ask(self.player, game, pairing.move_limit, keep_printed)


def play_game(pairing: Pairing, black: Asker, white: Asker) -> MatchGame:
    game, seconds = pairing.start.copy(), 0.0
    while not game.is_over and seconds < pairing.game_limit:
        reply = (black if game.to_move == BLACK else white)(game)
        if reply.point is None:
            return ended(pairing, game, reply.complaint)
        game.play(reply.point)
        seconds += reply.seconds
    return ended(pairing, game, None)


def ended(pairing: Pairing, game: Game, forfeit: str | None) -> MatchGame:
    """The game as a result. A forfeit is always by the player to move."""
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
