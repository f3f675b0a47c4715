"""The site's download, its time to the first board, and its computer's speed.

    python -m benchmarks.site

It needs Chromium and npm. The site is on loopback, so no time includes a network.
"""

import gzip
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from gomoku_lesson.cli import main
from tests.browser.hosts import Board, find_browser
from tests.classroom.site.visiting import Lesson, device, served
from tools.assemble_pyodide import assembled

LONG = {"timeout": 600_000}
# The same work in both Pythons. Each prints its least time of three.
WORK = """
import json, sys, time
from gomoku_lesson import Game, check
from gomoku_lesson.players import Searcher, classic

def count_starts(length, connect):
    return max(0, length - connect + 1)

game = Game.from_moves("h8 i9 j8 i8 i7 h6 k9 l10")
work = {
    "classic, 50 moves": lambda: [classic(game) for _ in range(50)],
    "Searcher(nodes=1500)": lambda: Searcher(nodes=1500, seed=1)(game),
    "a check that passes": lambda: check("count_starts", count_starts),
}

def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began

times = {name: min(seconds(action) for _ in range(3)) for name, action in work.items()}
print(json.dumps([sys.version.split()[0], times]))
"""


def first_board(context, address):
    """Open the link, run the board's cell at once, and make a move."""
    page, began = context.new_page(), time.monotonic()
    page.goto(address)
    page.locator("#start").click()
    lesson = Lesson(page)
    shown = time.monotonic() - began
    lesson.start("game", "from gomoku_lesson import play\nplay(white='beginner')")
    board = Board(page)
    expect(board.part("drawers")).to_be_visible(**LONG)
    print(f"  lesson {shown:.1f} s, board {time.monotonic() - began:.1f} s", end="")
    stones, began = board.stones.count(), time.monotonic()
    board.click("a1" if stones else "h8")
    expect(board.stones).to_have_count(stones + 2, **LONG)
    print(f", then an answer to a move {time.monotonic() - began:.1f} s")
    return lesson


def megabytes(paths):
    files = [path.read_bytes() for path in paths if path.is_file()]
    packed = sum(len(gzip.compress(data, 6)) for data in files)
    return f"{sum(map(len, files)) / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip"


def measure(scratch):
    main(["site", str(scratch / "site"), "--pyodide", str(assembled())])
    with served(scratch / "site") as (address, asked), sync_playwright() as playwright:
        browser = (playwright.chromium, find_browser(playwright), scratch / "profile")
        print("\nFirst visit:")
        with device(*browser) as context:
            first_board(context, address)
        pyodide = {path for path in asked if path.parent.name == "pyodide"}
        print(f"  the site's own files: {megabytes(asked - pyodide)}")
        print(f"  Pyodide, without matplotlib: {megabytes(pyodide)}")
        print("Second visit:")
        with device(*browser) as context:
            version, there = json.loads(first_board(context, address).says("x", WORK))
    main(["handout", str(folder := scratch / "lessons")])
    usual = f"import os; os.chdir({str(folder)!r})\n{WORK}"
    ours, here = json.loads(subprocess.check_output([sys.executable, "-c", usual]))
    print(f"Pyodide ({version}) beside this Python ({ours}):")
    for name, seconds in there.items():
        ratio = seconds / here[name]
        print(f"  {name}: {seconds:.3f} s and {here[name]:.3f} s, {ratio:.1f} times")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        measure(Path(temporary).resolve())
