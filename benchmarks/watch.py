"""What watch costs: against its target, and against a deep copy at every step.

Run from the repository's root: python -m benchmarks.watch
With --browser it also times each step's drawing, in Chromium, Chrome or Edge.
"""

import copy
import inspect
import sys
import tempfile
import tracemalloc
from pathlib import Path
from statistics import median

from benchmarks.timing import timed
from gomoku_lesson import Game, watch
from tests.widgets import watched_programs as programs

TARGET_SECONDS, FRAME_MS = 2.0, 1000 / 60
CALLS = [
    (programs.wins_array, 15, 15, 5),
    (programs.wins_array, 19, 19, 5),
    (programs.alpha_beta, Game.from_moves("b2 a3", 3, 3)),
    (programs.monte_carlo, Game(), 50),
    (programs.never_moves, [[1]], 0, 0),
]
# Each step is drawn and laid out. These are the last steps, where the array is fullest.
TIME_STEPS = """() => {
    const back = document.querySelector('.gl-watch [aria-label="Back"]');
    return Array.from({ length: 300 }, () => {
        const began = performance.now();
        back.click();
        back.getBoundingClientRect();
        return performance.now() - began;
    });
}"""


def time_recordings() -> None:
    for function, *arguments in CALLS:
        shown, seconds = timed(watch, function, *arguments)
        sent = len(shown.children[0].recording) / 1000
        print(
            f"{function.__name__}: {len(shown.steps)} steps in {seconds:.2f} s, "
            f"{seconds / TARGET_SECONDS:.2f} of the target; {sent:.0f} kB to send"
        )


def compare_with_copies() -> None:
    shown, seconds = timed(watch, *CALLS[0])
    steps = sum(step.line > 10 for step in shown.steps)  # those that have the array
    _copy, each = timed(copy.deepcopy, shown.result)
    print(f"Deep copies would take {steps * each / seconds:.0f} times as long")
    tracemalloc.start()
    array = programs.wins_array(*CALLS[0][1:])
    one = tracemalloc.get_traced_memory()[0]
    shown = watch(*CALLS[0])
    kept, most = (size - one for size in tracemalloc.get_traced_memory())
    tracemalloc.stop()
    assert array == shown.result
    print(
        f"Memory, in arrays of {one / 1e6:.1f} MB: {most / one:.1f} while it records, "
        f"{kept / one:.1f} afterwards with its result"
    )


def time_drawing() -> None:
    from playwright.sync_api import sync_playwright

    from tests.browser import hosts

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        hosts.write_notebook(Path(folder, "watch.ipynb"), [""])
        path = hosts.find_browser(playwright)
        page = playwright.chromium.launch(executable_path=path).new_page()
        with hosts.jupyter_server(folder) as url:
            notebook = hosts.Notebook(page, url("lab/tree/watch.ipynb"))
            call = "from gomoku_lesson import watch\nwatch(wins_array, 15, 15, 5)"
            notebook.run_cell(f"{inspect.getsource(programs)}\n{call}")
            page.locator(".gl-watch").press("End")
            took = median(page.evaluate(TIME_STEPS))
    print(f"A step is drawn in {took:.1f} ms, {took / FRAME_MS:.2f} of a frame")


if __name__ == "__main__":
    time_recordings()
    compare_with_copies()
    if "--browser" in sys.argv:
        time_drawing()
