"""The nodes and shuffles of lesson 11's Monte Carlo tree search, and a whole player."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gomoku_lesson.core.arguments import check_count
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Point
from gomoku_lesson.players.turn import begin_turn, chance_for
from gomoku_lesson.running.stopping import raise_if_stopped

Node = dict[str, Any]  # a plain dictionary, which is what the learner has met


def random_order(game: Game) -> list[Point]:
    """The empty points, shuffled. `random.seed` makes it repeatable."""
    points = game.empty_points()
    random.shuffle(points)
    return points


def new_nodes(game: Game) -> list[Node]:
    """A blank node for each move.

    They are shuffled, so that ties favour no part of the board. The order depends
    only on the position, so that a check can compare two searches.
    """
    moves = [] if game.is_over else game.empty_points()
    chance_for(game, 0).shuffle(moves)
    color = game.to_move
    return [
        {"move": move, "color": color, "won": 0, "tries": 0, "next": []}
        for move in moves
    ]


def most_tried(nodes: list[Node]) -> Point:
    """The move of the node with the most tries."""
    move: Point = max(nodes, key=lambda node: node["tries"])["move"]
    return move


@dataclass(frozen=True)
class TreePlayer:
    """Grows a tree of so many random games, and plays the move that it tried most."""

    play_out: Callable[[Game, list[Point]], int | None]
    ucb: Callable[[float, int, int], float]
    record_game: Callable[[list[Node], int | None], object]
    games: int = 1000

    def __post_init__(self) -> None:
        check_count("games", self.games, least=1)

    def __call__(self, game: Game) -> Point:
        return most_tried(self.search(game))

    def search(self, game: Game) -> list[Node]:
        """The nodes of the moves that can be played now."""
        begin_turn(game)
        first, trial = new_nodes(game), game.copy()
        for _number in range(self.games):
            raise_if_stopped()
            nodes, path = first, []
            while not trial.is_over:
                total = sum(node["tries"] for node in nodes)
                scores = [self.ucb(n["won"], n["tries"], total) for n in nodes]
                node = nodes[scores.index(max(scores))]
                path.append(node)
                trial.play(node["move"])
                if node["tries"] == 0:  # the rest of the game is random
                    break
                nodes = node["next"] = node["next"] or new_nodes(trial)
            self.record_game(path, self.play_out(trial, random_order(trial)))
            for _node in path:
                trial.undo()
        return first
