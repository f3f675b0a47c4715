"""What `my.` adds to one move of lesson 7's player, against calling the code directly.

Run: python benchmarks/program.py
"""

import time
from types import SimpleNamespace

from IPython.core.interactiveshell import InteractiveShell

from gomoku_lesson import BLACK, WHITE, Game, wins_array
from gomoku_lesson.program.file import run
from gomoku_lesson.program.layout import lay_out
from gomoku_lesson.source.statements import joined

WINS = wins_array(15).tolist()
GAME = Game.from_moves("h8 i9 h9 h7 g8")


def move(functions):
    mine, theirs = GAME.counts(WHITE), GAME.counts(BLACK)
    scores = functions.make_board(15, 15)
    for row, col in GAME.empty_points():
        lines = functions.lines_through(WINS, row, col)
        scores[row][col] = max(functions.point_score(lines, mine, theirs))
    return functions.best_point(scores, GAME.board.tolist())


def seconds(functions):
    times = []
    for _repeat in range(15):
        start = time.process_time()
        move(functions)
        times.append(time.process_time() - start)
    return min(times)


def main():
    from gomoku_lesson import my
    from gomoku_lesson.program.choosing import chooser

    direct = seconds(SimpleNamespace(**run(joined(lay_out([], has_game=True)))))
    print(f"directly: {1000 * direct:.1f} ms a move")
    print(f"through my, in a script: {seconds(my) / direct:.1f}x")
    InteractiveShell.instance()
    chooser.cache_clear()
    print(f"through my, in a kernel: {seconds(my) / direct:.1f}x")


if __name__ == "__main__":
    main()
