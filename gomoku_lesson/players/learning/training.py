"""Learn by self-play: lesson 12's `self_play`, `learn_from_game` and training loop."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from time import monotonic

import numpy as np

from gomoku_lesson.core.arguments import check_count, check_seconds
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Size
from gomoku_lesson.language import _
from gomoku_lesson.players.learning.inputs import Boards, Floats
from gomoku_lesson.players.learning.player import LearnedPlayer
from gomoku_lesson.players.learning.shortlist import Shortlist
from gomoku_lesson.players.learning.value import Adam, ValueNetwork, judge
from gomoku_lesson.players.matches.openings import starting_games
from gomoku_lesson.progress_bar import ProgressBar
from gomoku_lesson.running.stopping import raise_if_stopped

RATE = 0.004  # at first; it falls to 0, so that the weights settle
LOOK_ON = 0.75  # how much of a target comes from beyond the next position
LONGEST_GAME = 100  # moves; more is learned by starting a new one
AT_ONCE, TRIES = 40, 6  # games, and the moves that are judged in each position
OPENINGS = 500
MEMORY = 2000  # games
NUDGES, BATCH = 3, 12  # for each game, so many nudges from so many past games

Examples = tuple[Floats, Floats]  # the inputs after each move, and their targets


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
    network, shortlist = ValueNetwork.blank(chance), Shortlist()
    player = LearnedPlayer(network, shortlist, empty.size, empty.connect)
    optimiser, past_games = Adam(network), deque[Examples](maxlen=MEMORY)
    finished_games = self_play(network, shortlist, empty, chance)

    def share_done() -> float:
        spent = [(monotonic() - start, seconds), (player.games, games)]
        return max(n / most if most else 1 for n, most in spent if most is not None)

    look = "{desc}{percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    bar = ProgressBar("", look, total=1000, disable=not progress)
    with suppress(KeyboardInterrupt), bar:
        while (done := share_done()) < 1:
            raise_if_stopped()
            past_games.append(next(finished_games))
            for numbers in chance.integers(len(past_games), size=(NUDGES, BATCH)):
                batch = zip(*(past_games[n] for n in numbers), strict=True)
                inputs, targets = map(np.concatenate, batch)
                optimiser.nudge(inputs, targets, RATE * (1 - done))
            player.games += 1
            doing = _("Learning, game {number:,}").format(number=player.games)
            bar.set_description(doing, refresh=False)
            bar.update(int(1000 * done) - bar.n)
    return player


def self_play(
    network: ValueNetwork,
    shortlist: Shortlist,
    empty: Game,
    chance: np.random.Generator,
) -> Iterator[Examples]:
    """Play many games at once. As each ends, yield its inputs with their targets."""
    starts = starting_games(OPENINGS, empty, seed=int(chance.integers(2**31)))
    openings = cycle(Boards.of(game.copy(1 + n % 4)) for n, game in enumerate(starts))
    boards = next(openings).only([0] * AT_ONCE)
    games: list[list[tuple[Floats, float]]] = [[] for _board in range(AT_ONCE)]
    while True:
        moves, sorts = shortlist.choose(boards, chance, TRIES)
        tried = boards.after(moves)
        inputs, totals = judge(network, tried)
        # For each game: which of the tried boards is the best.
        best = AT_ONCE * totals.reshape(moves.shape).argmax(axis=0) + np.arange(AT_ONCE)
        shortlist.record(sorts, sorts.take(best))
        boards = tried.only(best)
        is_over = boards.won() | ~boards.empty.any(axis=0)
        for n, turn in enumerate(zip(inputs[best], np.tanh(totals[best]), strict=True)):
            games[n].append(turn)
            if is_over[n] or len(games[n]) == LONGEST_GAME:
                yield with_targets(games[n])
                games[n] = []
                boards.replace(n, next(openings))


def with_targets(turns: list[tuple[Floats, float]]) -> Examples:
    """Work backwards: a position is as bad for me as their best reply is good."""
    inputs, values = zip(*turns, strict=True)
    targets = [-values[-1]]  # the last position has no reply, and so no target
    for value in reversed(values[1:-1]):
        targets.append(-(value + LOOK_ON * (targets[-1] - value)))
    return np.array(inputs[:-1]), np.array(targets[::-1], np.float32)
