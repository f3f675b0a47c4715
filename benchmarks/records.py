"""Reading game files takes time and memory in proportion to their size.

Run: python benchmarks/records.py [MEGABYTES]

Each kind of file is read at that size (default 1) and at a quarter of it. A linear
reader takes about 4 times as long on the larger one; a quadratic one, 16 times.
"""

import random
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable
from contextlib import suppress

from gomoku_lesson import Game
from gomoku_lesson.records import RecordError, game_text, read_games


def sample_game() -> Game:
    game = Game()
    for point in random.Random(1).sample(game.empty_points(), 50):
        game.play(point)
    return game


def repeated(piece: str, start: str = "", end: str = "") -> Callable[[int], bytes]:
    return lambda size: (start + piece * (size // len(piece.encode())) + end).encode()


GAME = sample_game()
CHINESE = game_text(GAME, black="张三", white="李四").encode("gbk")
FILES = {
    "SGF collection": repeated(game_text(GAME)),
    "SGF collection in GBK": lambda size: CHINESE * (size // len(CHINESE)),
    ".psq files joined": repeated(game_text(GAME, "psq")),
    "move lists": repeated(game_text(GAME, "txt")),
    "SGF, deeply nested": lambda n: b"(;B[hh]" * (n // 8) + b")" * (n // 8),
    "SGF, empty games": repeated("(;)"),
    "SGF, unclosed comment": repeated("\\][", "(;C["),
    "SGF, damaged moves": repeated(";B[hh]-;W[xyz]", "(;SZ[15]", ")"),
    "SGF, unclosed games": repeated("(;GM[4];B[hh];W[i\n"),
    "SGF, unclosed moves": repeated("(;B[hh];W[ii]\n"),
    "SGF, two charsets": repeated(
        game_text(GAME) + game_text(GAME).replace("UTF-8", "Big5")
    ),
    "PlayOK": repeated('[GameType "61,15"]\n1. h8 i9 2. j10 white 3. -- g7 1-0\n'),
    "C5": repeated("{[C5][a][b][先手胜][c][d];B(H,8);W(I,9);B(J,10)}\n"),
    "C5, unclosed": repeated("{[C5][a;B(H,8)"),
    "labelled lists": repeated("size 19\nG1: 1. B h8 2. W i9 3. B j10\n"),
    "spaces in a heading": repeated(" ", "size 1", "x\nblack"),
    "one line of moves": repeated("h8"),
    "tiny move lists": repeated("h8\n\n"),
    "open brackets": repeated("( "),
    "digits": repeated("1"),
    "digits in a .psq": repeated("1", "Piskvorky 15x15\n1,1,", "x"),
    "prose": repeated("It was a dark and stormy night on h8.\n"),
}


def seconds_to_read(data: bytes) -> float:
    start = time.process_time()
    with suppress(RecordError):
        read_games(data)
    return time.process_time() - start


def peak_bytes(data: bytes) -> int:
    tracemalloc.start()
    seconds_to_read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main() -> None:
    warnings.simplefilter("ignore")
    size = int(float(sys.argv[1] if len(sys.argv) > 1 else 1) * 1_000_000)
    print(f"{'':24}{'s per MB':>9}{'time x':>8}{'memory x':>10}{'bytes per byte':>16}")
    for name, make in FILES.items():
        small, large = seconds_to_read(make(size // 4)), seconds_to_read(make(size))
        # Tracing is slow, so memory is measured on files a quarter as large.
        low, high = peak_bytes(make(size // 16)), peak_bytes(make(size // 4))
        print(
            f"{name:24}{large / size * 1e6:9.2f}{large / small:8.1f}"
            f"{high / low:10.1f}{high / (size // 4):16.0f}"
        )


if __name__ == "__main__":
    main()
