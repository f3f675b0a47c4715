"""What `my.` adds to a call, against calling the function of my_gomoku.py directly.

Run: python benchmarks/program.py
"""

import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from IPython.core.interactiveshell import InteractiveShell

from gomoku_lesson import BLACK, WHITE, Game, my, wins_array
from gomoku_lesson.learner_folder import mark_folder
from gomoku_lesson.program.choosing import chooser

WINS = wins_array(15)
WINS_AS_LISTS = WINS.tolist()
GAME = Game.from_moves("h8 i9 h9 h7 g8")


def move(functions):
    mine, theirs = GAME.counts(WHITE), GAME.counts(BLACK)
    scores = functions.make_board(15, 15)
    for row, col in GAME.empty_points():
        lines = functions.lines_through(WINS_AS_LISTS, row, col)
        scores[row][col] = max(functions.point_score(lines, mine, theirs))
    return functions.best_point(scores, GAME.board.tolist())


JOBS = {  # each with its target, if it has one
    "a move of lesson 7's player": (move, None),
    "lines_through, on a numpy wins array": (
        lambda f: [f.lines_through(WINS, *point) for point in GAME.empty_points()],
        1.5,
    ),
    "wins_array": (lambda f: f.wins_array(15, 15, 5), 1.5),
}


def ratio(job, bare):
    """Of the best processor times, taken in turns."""
    times = {id(bare): [], id(my): []}
    for functions in [bare, my] * 25:
        start = time.process_time()
        job(functions)
        times[id(functions)].append(time.process_time() - start)
    return min(times[id(my)]) / min(times[id(bare)])


def main():
    with TemporaryDirectory() as folder, chdir(folder):
        mark_folder(Path(folder))
        my.show()
        bare = SimpleNamespace(**chooser().program().values)
        for place in ("a script", "a kernel"):
            for name, (job, target) in JOBS.items():
                goal = f" (target: {target}x at most)" if target else ""
                print(f"{name}, in {place}: {ratio(job, bare):.2f}x{goal}")
            InteractiveShell.instance()
            chooser.cache_clear()


if __name__ == "__main__":
    main()
