"""The ladder of opponents, from one that a child can beat to the searcher."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.language import N_, _, choices
from gomoku_lesson.players.scoring import classic, classic_scores
from gomoku_lesson.players.search.position import Position, cells_with
from gomoku_lesson.players.search.searcher import Searcher
from gomoku_lesson.players.search.threats import FIVE, FORBIDDEN
from gomoku_lesson.players.turn import begin_turn, centre, chance_for, playable_points

Player = Callable[[Game], Point]


@dataclass(frozen=True)
class Beginner:
    """Takes a five and blocks one. Otherwise it builds its own lines, carelessly."""

    seed: int | None = None

    def __call__(self, game: Game) -> Point:
        begin_turn(game)
        if not game.board.any():
            return centre(game)
        position = Position.of(game)
        for cell in cells_with(position.mine, [FIVE]) + cells_with(
            position.theirs, [FIVE]
        ):
            if position.mine[cell] != FORBIDDEN:
                return position.grid.point(cell)
        attack, defence = classic_scores(game)
        scores = attack if attack.any() else defence
        chance = chance_for(game, self.seed)
        return max(
            playable_points(game), key=lambda point: scores[point] * chance.random()
        )


@dataclass(frozen=True)
class Level:
    """One of the opponents, by strength."""

    _label: str
    _factory: Callable[..., Player]

    @property
    def label(self) -> str:
        """The level's name in the current language."""
        return _(self._label)

    def make(self, seed: int | None = None) -> Player:
        """A player of this level. A seed makes all but the last level repeatable."""
        return self._factory(seed=secrets.randbits(32) if seed is None else seed)


def _classic(seed: int | None) -> Player:
    return classic  # it leaves nothing to chance


LEVELS = {
    "beginner": Level(N_("Beginner"), Beginner),
    "classic": Level(N_("Classic"), _classic),
    "careful": Level(N_("Careful"), partial(Searcher, nodes=60)),
    "strong": Level(N_("Strong"), partial(Searcher, nodes=1_500)),
    "searcher": Level(N_("Searcher"), Searcher),
}


def level_choices() -> str:
    """The levels, as a message lists them."""
    return choices({name: level.label for name, level in LEVELS.items()})
