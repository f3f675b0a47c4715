"""The site's download, its time to the first board, and its computer's speed.

    python -m benchmarks.site [ROUNDS]

The baseline is a bare page that starts Pyodide and imports numpy. It needs Chromium.
The site is on loopback, so no time includes a network.
"""

import gzip
import json
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from functools import partial
from operator import truediv
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from gomoku_lesson.cli import main
from gomoku_lesson.running.sandbox import runtime
from tests.browser.hosts import find_browser
from tests.classroom.site.visiting import USUAL_TYPES, Lesson, build, device, served

LONG = {"timeout": 600_000}
TYPES = USUAL_TYPES | {".mjs": "text/javascript", ".wasm": "application/wasm"}
BARE = f"""<script type="module">
import {{ loadPyodide }} from "./pyodide.mjs";
const pyodide = await loadPyodide({{ packages: ["./{runtime.NUMPY_WHEEL}"] }});
pyodide.runPython("import numpy");
window.isDone = true;
</script>"""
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


def bare_page(context, address):
    page, began = context.new_page(), time.monotonic()
    page.goto(address + "bare/")
    page.wait_for_function("window.isDone", **LONG)
    return time.monotonic() - began


def board_in(lesson):
    lesson.start("game", "from gomoku_lesson import play\nplay(white='beginner')")
    lesson.page.wait_for_selector(".gomoku-drawers:visible", **LONG)


def first_board(context, address):
    """Open the link, and run the board's cell at once. Gives two times."""
    page, began = context.new_page(), time.monotonic()
    page.goto(address + "site/")
    page.locator("#start").click()
    lesson = Lesson(page)
    shown = time.monotonic() - began
    board_in(lesson)
    return lesson, shown, time.monotonic() - began


def next_board(lesson):
    """After the learner has spent a little time on this lesson."""
    expect(lesson.page.get_by_text("Works offline")).to_be_visible(**LONG)
    lesson.page.wait_for_timeout(10_000)
    began = time.monotonic()
    lesson.command("docmanager:open", path="01_board.ipynb")
    lesson.wait_for_kernel()
    board_in(lesson)
    return time.monotonic() - began


def megabytes(paths):
    files = [path.read_bytes() for path in paths if path.is_file()]
    packed = sum(len(gzip.compress(data, 6)) for data in files)
    return f"{sum(map(len, files)) / 1e6:.1f} MB, or {packed / 1e6:.1f} MB with gzip"


def measure(scratch, rounds):
    build(scratch / "site")
    (bare := scratch / "bare").mkdir()
    for name in runtime.CHECKSUMS:
        shutil.copy(runtime.runtime_folder() / name, bare)
    (bare / "index.html").write_text(BARE, encoding="utf-8")
    times = defaultdict(list)
    with served(scratch, TYPES) as (address, asked), sync_playwright() as playwright:
        browser = partial(device, playwright.chromium, find_browser(playwright))
        for number in range(rounds):  # each with a browser that has seen nothing
            with browser(scratch / f"bare{number}") as context:
                times["the bare page"].append(bare_page(context, address))
            asked.clear()
            with browser(profile := scratch / f"site{number}") as context:
                lesson, shown, board = first_board(context, address)
                at_first = set(asked)
                times["first visit, the lesson"].append(shown)
                times["first visit, the board"].append(board)
                times["the next lesson, a board"].append(next_board(lesson))
            with browser(profile) as context:
                lesson, _shown, board = first_board(context, address)
                times["second visit, the board"].append(board)
                if number == 0:
                    version, there = json.loads(lesson.says("x", WORK))
    for name, seconds in times.items():
        ratio = median(map(truediv, seconds, times["the bare page"]))
        print(f"{name}: {median(seconds):.1f} s, {ratio:.2f} times the bare page")
    print(f"Before the first board: {megabytes(at_first)}")
    print(f"The whole offline copy: {megabytes(asked)}")
    main(["handout", str(folder := scratch / "lessons")])
    usual = f"import os; os.chdir({str(folder)!r})\n{WORK}"
    ours, here = json.loads(subprocess.check_output([sys.executable, "-c", usual]))
    print(f"Pyodide ({version}) beside this Python ({ours}):")
    for name, seconds in there.items():
        ratio = seconds / here[name]
        print(f"  {name}: {seconds:.3f} s and {here[name]:.3f} s, {ratio:.1f} times")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        measure(Path(temporary).resolve(), int(sys.argv[1]) if sys.argv[1:] else 5)
