"""A board is as quick with 5,000 kept games as with 50.

Run: python benchmarks/kept_games.py [GAMES]

Each figure is the least processor time of five tries, with no game read beforehand.
"""

import random
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from gomoku_lesson import Game, play
from gomoku_lesson.records import Record
from gomoku_lesson.records.writing import game_bytes
from gomoku_lesson.widgets.autosave import recent

FEW = 50


def fill(folder: Path, count: int) -> None:
    folder.mkdir()
    for number in range(count):
        game = Game()
        for point in random.Random(number).sample(game.empty_points(), 40):
            if not game.is_over:
                game.play(point)
        record = replace(Record.of(game), extras={"place": ""})
        name = time.strftime("%Y-%m-%d_%H%M%S.sgf", time.gmtime(3600 * number))
        (folder / name).write_bytes(game_bytes(record))


def milliseconds(count: int) -> dict[str, float]:
    tries: dict[str, list[float]] = {"new board": [], "move": [], "Recent games": []}
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder, "recent-games"), count)
        for _try in range(5):
            recent._kept_record.cache_clear()
            start = time.process_time()
            board = play(folder=folder)
            made = time.process_time()
            board.game.play("h8")
            moved = time.process_time()
            board._recent_controls()
            spans = made - start, moved - made, time.process_time() - moved
            for times, span in zip(tries.values(), spans, strict=True):
                times.append(1000 * span)
    return {name: min(times) for name, times in tries.items()}


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 5000
    few, many = milliseconds(FEW), milliseconds(count)
    for name in few:
        print(
            f"{name}: {few[name]:.1f} ms with {FEW} games, "
            f"{many[name]:.1f} ms with {count} ({many[name] / few[name]:.2f}x)"
        )
