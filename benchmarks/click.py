"""The board against a bare Button, and an explorer against a bare slider.

Run: python benchmarks/click.py   (needs the test extra, and Chromium, Chrome or Edge)
Everything is timed inside the page, in real JupyterLab, with real mouse events.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.browser.hosts import Notebook, find_browser, jupyter_server, write_notebook

BOARD_AND_BUTTON = """
from ipywidgets import Button
from gomoku_lesson import play
button = Button(description="0").add_class("bare")
button.on_click(lambda b: setattr(b, "description", str(int(b.description) + 1)))
display(button, play({settings}))
"""
BARE_SLIDER = """
from ipywidgets import HBox, IntSlider, Label
slider, label = IntSlider(max=164, readout=False), Label("0").add_class("answer")
slider.observe(lambda change: setattr(label, "value", str(change["new"])), "value")
HBox([slider, label])
"""
EXPLORER = """
from gomoku_lesson.widgets import explore_lines
explore_lines().add_class("answer")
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
WATCH_DRAG = """(selector) => {
    window.drag = { moves: [], answers: [] };
    const { moves, answers } = window.drag;
    addEventListener("mousemove", () => moves.push(performance.now()), true);
    const observer = new MutationObserver(() => answers.push(performance.now()));
    const changes = { childList: true, attributeFilter: ["src"] };
    observer.observe(document.querySelector(selector), changes);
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


def drag(notebook: Notebook, source: str, changing: str) -> tuple[float, float]:
    """Drag a slider end to end: updates a second, and how late the last one came."""
    page = notebook.page
    notebook.run_cell(source)
    page.locator(changing).wait_for()
    page.locator(".noUi-handle").hover()
    track = page.locator(".noUi-base").bounding_box()
    page.evaluate(WATCH_DRAG, changing)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"], track["y"], steps=120)
    page.mouse.up()
    page.wait_for_timeout(3000)
    times = page.evaluate("window.drag")
    moves, answers = times["moves"], times["answers"]
    return 1000 * len(answers) / (answers[-1] - moves[0]), answers[-1] - moves[-1]


def compare_drags(notebook: Notebook) -> None:
    bare_rate, bare_lag = drag(notebook, BARE_SLIDER, ".answer")
    rate, lag = drag(notebook, EXPLORER, ".answer img")
    print(
        f"explore_lines(): {rate:.0f} pictures a second, a Label {bare_rate:.0f}, "
        f"ratio {rate / bare_rate:.2f}; the last came {lag:.0f} ms after the mouse "
        f"stopped, a Label's {bare_lag:.0f} ms"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_notebook(Path(folder, "click.ipynb"), [""])
        browser = playwright.chromium.launch(executable_path=find_browser(playwright))
        page = browser.new_page(viewport={"width": 1280, "height": 1100})
        with jupyter_server(folder) as url:
            notebook = Notebook(page, url("lab/tree/click.ipynb"))
            for settings in ("", "xray=True, numbers=True"):
                compare_clicks(notebook, settings)
            compare_drags(notebook)


if __name__ == "__main__":
    main()
