"""Inputs drawn from a seed, so that a new seed gives some that nothing was tuned on."""

import json
import random
import time
from dataclasses import replace
from pathlib import Path

from gomoku_lesson import Game, save_game
from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.players import LEVELS
from gomoku_lesson.records import Record
from gomoku_lesson.records.writing import game_bytes

ANSWERS = Path(__file__).parents[1] / "independent_answers.jsonl"


def learners_folder(folder: Path) -> Path:
    return hand_out(folder, "en", solutions=True).folder


def random_game(chance: random.Random, size: int, length: int) -> Game:
    """A game that is not over."""
    game = Game(size)
    for point in chance.sample(game.empty_points(), size * size):
        if len(game.moves) < length:
            game.play(point)
            if game.is_over:
                game.undo()
    return game


def longest_game(chance: random.Random, size: int, tries: int) -> Game:
    """The longest of some finished games between two players that defend."""
    games = []
    for _try in range(tries):
        middle = [(size // 2 + n // 5, size // 2 + n % 5) for n in range(-12, 13)]
        game = Game.from_moves(chance.sample(middle, 3), size)
        player = LEVELS["careful"].make(chance.getrandbits(32))
        while not game.is_over:
            game.play(player(game))
        games.append(game)
    return max(games, key=lambda game: len(game.moves))


def write_games(folder: Path, seed: int) -> str:
    """Write the files that the features open. Gives code that defines the games."""
    chance = random.Random(seed)
    some = [random_game(chance, 15, 40) for _game in range(50)]
    save_game(some[0], folder / "one.sgf")
    save_game(some * 100, folder / "many.sgf")
    kept = [game_bytes(replace(Record.of(g), extras={"place": ""})) for g in some]
    for count in 50, 5000:
        (recent := folder / f"kept{count}" / "recent-games").mkdir(parents=True)
        for n in range(count):
            name = time.strftime("%Y-%m-%d_%H%M%S.sgf", time.gmtime(3600 * n))
            (recent / name).write_bytes(kept[n % len(kept)])
    short, long = longest_game(chance, 15, 1), longest_game(chance, 19, 20)
    games = {
        "short": short,
        "long": long,
        "early": short.copy(6),
        "late": long.copy(len(long.moves) * 3 // 4),
        "crowded": random_game(chance, 26, 400),
    }
    return "".join(
        f"{name} = gl.Game.from_moves({game.moves}, {game.size})\n"
        for name, game in games.items()
    )


def answers(seed: int, count: int) -> list[tuple[str, bool, str]]:
    """Model-written answers: the exercise, whether it is right, and the code."""
    every = [json.loads(line) for line in ANSWERS.read_bytes().splitlines()]
    return random.Random(seed).sample(every, count)
