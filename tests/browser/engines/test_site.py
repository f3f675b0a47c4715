"""A learner's first two days on the site, in each engine. The second has no network."""

import shutil
from zipfile import ZipFile, is_zipfile

import pytest

from gomoku_lesson.editions.files import cells_of, course_folder
from tests.browser.engines import test_scenarios
from tests.browser.engines.conftest import ENGINES
from tests.browser.engines.page import eventually
from tests.classroom.site.test_in_a_browser import COUNT_STARTS, LESSON_2, PLAY
from tests.classroom.site.visiting import Lesson, build, served

pytestmark = test_scenarios.pytestmark
LESSON_1 = "01_board.ipynb"
SHARED_ROWS = """def make_board(rows, cols):
    return [[0] * cols] * rows

check("make_board", make_board)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("site"))
    return folder


def count(page, selector):
    return lambda: len(page.read(selector))


def go_home(page):
    page.click(".gomoku-bar a")
    page.expect("#start", "Go on where you stopped")


def first_day(page):
    page.click("#start")
    lesson = Lesson(page)
    lesson.says("game", PLAY)
    test_scenarios.click_points(page, "h8")
    eventually(count(page, ".gomoku-stone"), 2)

    go_home(page)
    page.click(f".button[href$='{LESSON_1}']")
    lesson = Lesson(page)
    lesson.says("setup")
    assert "Kept" not in lesson.says("answer-make_board", SHARED_ROWS)
    page.click(".gomoku-watch-case")
    eventually(lambda: bool(page.read(".gl-watch")), True)
    for cell in cells_of(course_folder() / LESSON_1):
        if cell["metadata"].get("tags") == ["exercise"]:
            worked = "".join(cell["source"]).replace("SOLUTION", "")
            assert "Kept" in lesson.says(cell["id"], worked), worked
    page.expect_words(".gomoku-bar", "Works offline")
    go_home(page)


def second_day(page):
    page.click("#start", "Go on where you stopped")
    lesson = Lesson(page)
    assert (
        lesson.says("mine", "import my_gomoku as g; g.make_board(1, 2)") == "[[0, 0]]"
    )

    lesson.command("docmanager:open", path=LESSON_2)
    lesson.wait_for_kernel()
    lesson.says("setup")
    assert "Kept" in lesson.says("answer-count_starts", COUNT_STARTS.format(extra=1))

    go_home(page)
    page.click(".button[href$='00_play.ipynb']:not(#start)")
    Lesson(page).says("game")
    eventually(count(page, ".gomoku-stone"), 2)
    page.click(".gomoku-bar button")
    page.click(".gomoku-notices input")
    page.press(*"Ann")
    page.click(".gomoku-notices button", "OK")
    eventually(lambda: is_zipfile(page.downloads / "gomoku-Ann.zip"), True)


@pytest.mark.parametrize("engine", ENGINES, indirect=True)
def test_the_first_two_days(engine, site, tmp_path):
    with ENGINES[engine].open_page(tmp_path) as page:
        with served(site) as (front, _asked):
            page.goto(front)
            first_day(page)
        page.goto("about:blank")
        page.goto(front)
        second_day(page)

    with ZipFile(page.downloads / "gomoku-Ann.zip") as work:
        assert b"def make_board" in work.read("my_gomoku.py")
        assert all(
            "# 我的".encode() in work.read(x) for x in (LESSON_2, "my_gomoku.py")
        )


@pytest.mark.parametrize("engine", ["webkit"], indirect=True)
def test_leaving_in_the_middle_of_a_save_does_not_block_the_next_page(
    engine, site, tmp_path
):
    endless_save = """async () => {
        const result = (asked) => new Promise((done) => {
            asked.onsuccess = () => done(asked.result);
        });
        const all = await indexedDB.databases();
        const { name } = all.find((each) => each.name.includes("JupyterLite"));
        const storage = await result(indexedDB.open(name));
        const files = storage.transaction("files", "readwrite").objectStore("files");
        const again = () => { files.count().onsuccess = again };
        again();
        await result(files.count());
    }"""
    with ENGINES[engine].open_page(tmp_path) as page, served(site) as (front, _asked):
        page.goto(front)
        page.click("#start")
        assert Lesson(page).says("sum", "1 + 1") == "2"
        page.evaluate(endless_save)
        page.goto(front)
        page.click("#start")
        listed = "import os; '00_play.ipynb' in os.listdir()"
        assert Lesson(page).says("sum", listed) == "True"


@pytest.mark.parametrize("engine", ["webkit"], indirect=True)
def test_stopping_a_worker_that_has_begun_to_compile_does_not_crash_the_page(
    engine, site, tmp_path
):
    stop_a_busy_worker = """async () => {
        const worker = new Worker("worker.js", { type: "module" });
        const wait = () => new Promise((done) => setTimeout(done, 1000));
        await new Promise((done) => { worker.onmessage = done });
        await wait();
        worker.terminate();
        await wait();
        return "alive";
    }"""
    worker = """import "./wasm.js";
    WebAssembly.compile(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    postMessage("compiling");
    for (;;);"""
    shutil.copy(site / "jupyter/extensions/gomoku-site/wasm.js", tmp_path)
    (tmp_path / "worker.js").write_text(worker, encoding="utf-8")
    with ENGINES[engine].open_page(tmp_path) as page, served(tmp_path) as (front, _):
        page.goto(front)
        assert page.evaluate(stop_a_busy_worker) == "alive"
