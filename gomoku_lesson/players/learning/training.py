"""Learn by self-play: lesson 12's `self_play`, `learn_from_game` and training loop."""

import math
from contextlib import suppress
from numbers import Real
from time import monotonic

import numpy as np

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Size, is_whole
from gomoku_lesson.language import _, brief_repr
from gomoku_lesson.players.learning.inputs import INPUTS, Floats, nearby_moves
from gomoku_lesson.players.learning.network import Network, Rates
from gomoku_lesson.players.learning.player import LearnedPlayer, judge_moves
from gomoku_lesson.players.matches.progress_bar import progress_bar
from gomoku_lesson.running.stopping import raise_if_stopped

RATE = 0.01  # at first; it falls to 0, so that the weights settle
EXPLORE = 0.05  # the share of moves that are played at random
LOOK_ON = 0.8  # how much of a target comes from beyond the next position
LONGEST_GAME = 60  # moves; more is learned by starting a new one
MEMORY = 20_000  # positions
NUDGES, BATCH = 4, 128  # after each game, so many nudges of so many positions

# The inputs after a move, the value of the best move, and whether that was played.
Turn = tuple[Floats, float, bool]


def train(
    seconds: float | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    size: Size = 15,
    connect: int = 5,
    progress: bool = True,
) -> LearnedPlayer:
    """A player that has taught itself, for so many `seconds` or `games` (or 60 s).

    With `games` and a `seed` it comes out the same each time. Interrupt it, and you
    get the player as far as it has learned.
    """
    _check_options(seconds, games, seed)
    if seconds is None and games is None:
        seconds = 60
    start, empty = monotonic(), Game(size, connect)
    chance = np.random.default_rng(seed)
    player = LearnedPlayer(Network.blank(chance), empty.size, empty.connect)
    rates, memory = Rates(player.network), PastPositions()

    def share_done() -> float:
        spent = [(monotonic() - start, seconds), (player.games, games)]
        return max(n / most if most else 1 for n, most in spent if most is not None)

    look = "{desc}{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with suppress(KeyboardInterrupt), progress_bar(1000, progress, look) as bar:
        while (done := share_done()) < 1:
            raise_if_stopped()
            game = random_opening(empty, chance)
            for inputs, target in self_play(player.network, game, chance):
                memory.add(inputs, target)
            for _nudge in range(NUDGES if memory.added else 0):
                rates.nudge(*memory.sample(chance), RATE * (1 - done))
            player.games += 1
            doing = _("Learning, game {number:,}").format(number=player.games)
            bar.set_description(doing, refresh=False)
            bar.update(int(1000 * done) - bar.n)
    return player


def random_opening(empty: Game, chance: np.random.Generator) -> Game:
    """A few stones around the middle: too few for anyone to have won."""
    game = Game(empty.size, empty.connect)
    rows, cols = (range(max(0, n // 2 - 4), min(n, n // 2 + 5)) for n in game.size)
    stones = chance.integers(1, min(game.connect, 6), endpoint=True)
    for n in chance.choice(len(rows) * len(cols), stones, replace=False):
        game.play((rows[n // len(cols)], cols[n % len(cols)]))
    return game


def self_play(
    network: Network, game: Game, chance: np.random.Generator
) -> list[tuple[Floats, float]]:
    """Play a game out. Return the inputs after each move, each with its target."""
    turns: list[Turn] = []
    while not game.is_over and len(turns) < LONGEST_GAME:
        moves = nearby_moves(game)
        inputs, totals = judge_moves(network, game, moves)
        best = totals.argmax()
        choice = chance.integers(len(moves)) if chance.random() < EXPLORE else best
        game.play(divmod(int(moves[choice]), game.size[1]))
        turns.append((inputs[choice], math.tanh(totals[best]), choice == best))
    return with_targets(turns, is_draw=game.is_over and not game.winner)


def with_targets(turns: list[Turn], is_draw: bool) -> list[tuple[Floats, float]]:
    """Work backwards: a position is as bad for me as their best reply is good."""
    examples = []
    target = 0.0 if is_draw else None
    for inputs, value, was_best in reversed(turns):
        if target is not None:
            examples.append((inputs, target))
            if was_best:  # what followed a random move says nothing of the best one
                value += LOOK_ON * (target - value)
        target = -value
    return examples


class PastPositions:
    """The latest positions. A mixture of games teaches more steadily than one."""

    def __init__(self) -> None:
        self._inputs = np.zeros((MEMORY, INPUTS + 1), np.float32)
        self._targets = np.zeros(MEMORY, np.float32)
        self.added = 0

    def add(self, inputs: Floats, target: float) -> None:
        place = self.added % MEMORY
        self._inputs[place], self._targets[place] = inputs, target
        self.added += 1

    def sample(self, chance: np.random.Generator) -> tuple[Floats, Floats]:
        places = chance.integers(min(self.added, MEMORY), size=BATCH)
        return self._inputs[places], self._targets[places]


def _check_options(seconds: object, games: int | None, seed: int | None) -> None:
    if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
        message = _("seconds must be a number, 0 or more, not {value}.")
        raise GomokuError(message.format(value=brief_repr(seconds)))
    for name, value in {"games": games, "seed": seed}.items():
        if value is not None and not (is_whole(value) and value >= 0):
            message = _("{name} must be a whole number, 0 or more, not {value}.")
            raise GomokuError(message.format(name=name, value=brief_repr(value)))
