"""The board against a bare Button, and a step of `watch` against a frame.

Run: python benchmarks/click.py   (needs the test extra, and Chromium, Chrome or Edge)
Everything is timed inside the page, in real JupyterLab, with real mouse events.
"""

import inspect
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.browser.hosts import Notebook, find_browser, jupyter_server, write_notebook
from tests.widgets import watched_programs

BOARD_AND_BUTTON = """
from ipywidgets import Button
from gomoku_lesson import play
button = Button(description="0").add_class("bare")
button.on_click(lambda b: setattr(b, "description", str(int(b.description) + 1)))
display(button, play({settings}))
"""
# 80 points that give neither colour five in a row.
POINTS = [f"{col}{row}" for row in (1, 2, 4, 5, 7, 8, 10, 11) for col in "abcdefghij"]

WATCH_CLICK = """(selector) => {
    window.delay = new Promise((done) => {
        let clickedAt;
        addEventListener("click", () => { clickedAt = performance.now(); },
            { once: true, capture: true });
        const observer = new MutationObserver(() => {
            observer.disconnect();
            done(performance.now() - clickedAt);
        });
        observer.observe(document.querySelector(selector), { childList: true });
    });
}"""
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


def time_click(page: Page, where: tuple[float, float], changing: str) -> float:
    """Milliseconds from a click until its answer is in the page."""
    page.mouse.move(*where)
    page.wait_for_timeout(60)  # let the last answer be painted
    page.evaluate(WATCH_CLICK, changing)
    page.mouse.click(*where)
    return page.evaluate("window.delay")


def compare_clicks(notebook: Notebook, settings: str) -> None:
    page, board = (
        notebook.page,
        notebook.show(BOARD_AND_BUTTON.format(settings=settings)),
    )
    points, box = board.pixels(" ".join(POINTS)), page.locator(".bare").bounding_box()
    button = box["x"] + 20, box["y"] + 10
    bare, stones = [], []
    for point in points:  # in turns, so that both meet the same load
        bare.append(time_click(page, button, ".bare"))
        stones.append(time_click(page, point, ".gomoku-layer-stones"))
    print(
        f"play({settings}): click to stone {median(stones):.1f} ms, "
        f"Button {median(bare):.1f} ms, ratio {median(stones) / median(bare):.2f} "
        f"(medians of {len(points)}; the target is at most 1.3)"
    )


def time_steps(notebook: Notebook) -> None:
    call = "from gomoku_lesson import watch\nwatch(wins_array, 15, 15, 5)"
    notebook.run_cell(f"{inspect.getsource(watched_programs)}\n{call}")
    notebook.page.locator(".gl-watch").press("End")
    took = median(notebook.page.evaluate(TIME_STEPS))
    print(f"watch draws a step in {took:.1f} ms, {took * 60 / 1000:.2f} of a frame")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_notebook(Path(folder, "click.ipynb"), [""])
        browser = playwright.chromium.launch(executable_path=find_browser(playwright))
        page = browser.new_page(viewport={"width": 1280, "height": 1100})
        with jupyter_server(folder) as url:
            notebook = Notebook(page, url("lab/tree/click.ipynb"))
            for settings in ("", "xray=True, numbers=True"):
                compare_clicks(notebook, settings)
            time_steps(notebook)


if __name__ == "__main__":
    main()
