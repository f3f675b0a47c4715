"""Learn by self-play: lesson 12's `self_play`, `learn_from_game` and training loop."""

from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

import numpy as np

from gomoku_lesson.core.arguments import check_count, check_seconds
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Size
from gomoku_lesson.language import _
from gomoku_lesson.players.learning.inputs import INPUTS, Boards, Floats
from gomoku_lesson.players.learning.player import LearnedPlayer, judge
from gomoku_lesson.players.learning.shortlist import Shortlist
from gomoku_lesson.players.learning.value import Adam, ValueNetwork
from gomoku_lesson.players.matches.progress_bar import progress_bar
from gomoku_lesson.running.stopping import raise_if_stopped

RATE = 0.004  # at first; it falls to 0, so that the weights settle
EXPLORE = 0.08  # the share of moves that are picked at random from the shortlist
LOOK_ON = 0.75  # how much of a target comes from beyond the next position
LONGEST_GAME = 100  # moves; more is learned by starting a new one
AT_ONCE = 40  # games
MEMORY = 40_000  # positions
NUDGES, BATCH = 3, 256  # for each game, so many nudges of so many positions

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
    if seconds not in (None, np.inf):  # which trains until it is interrupted
        check_seconds("seconds", seconds)
    check_count("games", 0 if games is None else games)
    check_count("seed", 0 if seed is None else seed)
    if seconds is None and games is None:
        seconds = 60
    start, empty = monotonic(), Game(size, connect)
    # Once Linux has had a block this big back, it stops clearing fresh memory for each
    # turn's arrays, which took a quarter of the time.
    np.empty(2**24, np.uint8)
    chance = np.random.default_rng(seed)
    player = LearnedPlayer(ValueNetwork.blank(chance), empty.size, empty.connect)
    optimiser, memory = Adam(player.network), PastPositions()
    finished_games = self_play(player.network, random_openings(empty, chance), chance)

    def share_done() -> float:
        spent = [(monotonic() - start, seconds), (player.games, games)]
        return max(n / most if most else 1 for n, most in spent if most is not None)

    look = "{desc}{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with suppress(KeyboardInterrupt), progress_bar(1000, progress, look) as bar:
        while (done := share_done()) < 1:
            raise_if_stopped()
            for inputs, target in next(finished_games):
                memory.add(inputs, target)
            for _nudge in range(NUDGES if memory.added else 0):
                optimiser.nudge(*memory.sample(chance), RATE * (1 - done))
            player.games += 1
            doing = _("Learning, game {number:,}").format(number=player.games)
            bar.set_description(doing, refresh=False)
            bar.update(int(1000 * done) - bar.n)
    return player


def random_openings(empty: Game, chance: np.random.Generator) -> Iterator[Boards]:
    """Boards with a few stones around the middle: too few for anyone to have won."""
    rows, cols = (range(max(0, n // 2 - 3), min(n, n // 2 + 4)) for n in empty.size)
    middle = [row * empty.size[1] + col for row in rows for col in cols]
    blank = Boards.of(empty).only([0] * AT_ONCE)
    while True:
        stones = chance.integers(1, min(2 * empty.connect - 2, 6), endpoint=True)
        boards = blank
        for moves in chance.permuted([middle] * AT_ONCE, axis=1).T[:stones]:
            boards = boards.after(moves[None])
        yield from (boards.only([n]) for n in range(AT_ONCE))


def self_play(
    network: ValueNetwork, openings: Iterator[Boards], chance: np.random.Generator
) -> Iterator[list[tuple[Floats, float]]]:
    """Play many games at once. As each ends, yield its inputs with their targets."""
    boards, shortlist = next(openings).only([0] * AT_ONCE), Shortlist()
    games: list[list[Turn]] = [[] for _board in range(AT_ONCE)]
    each = np.arange(AT_ONCE)
    while True:
        moves, sorts = shortlist.choose(boards, chance)
        tried = boards.after(moves)
        inputs, totals = judge(network, tried)
        # For each game: which of the tried boards is the best, and which is played.
        best = AT_ONCE * totals.reshape(moves.shape).argmax(axis=0) + each
        any_one = AT_ONCE * chance.integers(len(moves), size=AT_ONCE) + each
        played = np.where(chance.random(AT_ONCE) < EXPLORE, any_one, best)
        shortlist.record(sorts, sorts.take(best))
        boards = tried.only(played)
        won, full = boards.won(), boards.empty.max(axis=0) == 0
        turns = zip(inputs[played], np.tanh(totals[best]), played == best, strict=True)
        for n, turn in enumerate(turns):
            games[n].append(turn)
            if won[n] or full[n] or len(games[n]) == LONGEST_GAME:
                yield with_targets(games[n], is_draw=full[n] and not won[n])
                games[n] = []
                boards.replace(n, next(openings))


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
    """A replay buffer: the latest positions, from which batches are drawn."""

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
