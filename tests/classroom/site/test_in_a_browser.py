"""The site in Chromium with the real Pyodide, under a sub-path of a plain host."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from functools import partial
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect, sync_playwright

from gomoku_lesson import load_games
from gomoku_lesson.classroom.site import archive
from gomoku_lesson.classroom.site.offline import write_service_worker
from gomoku_lesson.editions import files
from gomoku_lesson.editions.files import cells_of, lesson_files
from gomoku_lesson.program.manifest import MANIFEST, read_manifest
from tests.browser.engines.page import eventually
from tests.browser.hosts import PATIENCE, Board, find_browser
from tests.browser.test_outputs import CALLBACK
from tests.classroom.site.visiting import BUSY, Lesson, build, device, served, text_of

pytestmark = pytest.mark.slow
LONG = {"timeout": PATIENCE * 1000}
PLAY = "from gomoku_lesson import play\nplay(white='classic')"
COUNT_STARTS = """def count_starts(length, connect):
    return max(0, length - connect + {extra})  # 我的

check("count_starts", count_starts)"""
LINES_AT = """def lines_at(col, cols, connect):
    return sum(0 <= col - step <= cols - connect for step in range(connect))"""
LESSON_2 = "02_wins_rows_and_columns.ipynb"


@pytest.fixture(scope="module")
def open_device():
    with sync_playwright() as playwright:
        program = find_browser(playwright)
        if not program:
            reason = "These tests need Chromium, Chrome or Edge."
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield partial(device, playwright.chromium, program)


@pytest.fixture(scope="module")
def host(open_device, tmp_path_factory):
    """Its folder and its address. The English site is in "class 7/en"."""
    root = tmp_path_factory.mktemp("host")
    build(root / "class 7/en")
    with served(root) as (address, _asked):
        yield root, address


def download(page, name, label="Download my work"):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
        page.locator(".gomoku-notices input").fill(name)
        page.keyboard.press("Enter")
    return started.value


def first_prediction(name):
    cells = cells_of(files.course_folder() / name)
    return next(c["id"] for c in cells if "".join(c["source"]).startswith("predict("))


def publish_newer_lessons(site, scratch, monkeypatch):
    newer = shutil.copytree(files.course_folder(), scratch)
    for name in (LESSON_2, "03_wins_diagonals.ipynb"):
        notebook = json.loads((newer / name).read_bytes())
        notebook["metadata"]["gomoku_lesson"]["version"] = "newer"
        (newer / name).write_text(json.dumps(notebook), encoding="utf-8")
    for module in (files, archive):
        monkeypatch.setattr(module, "course_folder", lambda: newer)
    build(site)
    monkeypatch.undo()


def test_work_outlasts_the_tab_and_a_new_build_and_is_marked(
    host, open_device, tmp_path, monkeypatch
):
    root, address = host
    site, front = shutil.copytree(root / "class 7/en", root / "term"), address + "term/"
    with open_device(tmp_path / "laptop") as context:
        page = context.new_page()
        page.goto(front)
        page.locator("li", has_text="Rows and columns").get_by_text("Open").click()
        lesson = Lesson(page)
        lesson.says("setup")  # without waiting for Python to start
        lesson.says(first_prediction(LESSON_2))
        page.get_by_placeholder("a number").fill("123")
        page.keyboard.press("Enter")
        expect(page.locator(".gomoku-predict")).to_contain_text("572", **LONG)
        lesson.says("answer-count_starts", COUNT_STARTS.format(extra=0))
        expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text("start too few")
        assert "Kept" in lesson.says(
            "answer-count_starts", COUNT_STARTS.format(extra=1)
        )
        lesson.says("game", PLAY)
        board = Board(page)
        for move, stones in ("h8", 2), ("a1", 4):
            board.click(move)
            expect(board.stones).to_have_count(stones, **LONG)
        lesson.wait_until(lambda: page.locator(".jp-mod-dirty").count() == 0)

    publish_newer_lessons(site, tmp_path / "newer", monkeypatch)
    with open_device(tmp_path / "laptop") as context:
        page = context.new_page()
        loads = []
        page.on("load", loads.append)
        # The browser shows its copy first, and then the newer site once that has come.
        with page.expect_event("load", lambda _: len(loads) == 2, **LONG):
            page.goto(front, wait_until="commit")
        page.get_by_text("Go on where you stopped").click()
        lesson = Lesson(page)
        assert "newer version of: 02_wins_rows_and_columns." in lesson.says("setup")
        assert "count_starts is right" in lesson.says("answer-count_starts")
        assert "123" in lesson.says(first_prediction(LESSON_2))
        mine = "import my_gomoku; my_gomoku.count_starts(15, 5)"
        assert lesson.says("mine", mine) == "11"
        lesson.type("game")
        page.locator(".jp-Cell.jp-mod-active").get_by_text(
            "Wake it", exact=True
        ).click()
        expect(Board(page).stones).to_have_count(4, **LONG)
        lesson.says("mine", "import gomoku_lesson; gomoku_lesson.get_newer_lessons()")

        lesson.command("docmanager:toggle-autosave")
        lesson.type("answer-lines_at", LINES_AT)
        lesson.start("mine", "while True: pass")
        expect(page.locator(".jp-mod-dirty")).to_have_count(1)
        work = download(page, "李明 Lee")
        assert work.suggested_filename == "gomoku-李明-Lee.zip"
        work.save_as(handed_in := tmp_path / "handins" / work.suggested_filename)

    with ZipFile(handed_in) as zipped:
        zipped.extractall(folder := tmp_path / "unpacked")
    assert read_manifest((folder / MANIFEST).read_bytes()).name == "李明 Lee"
    assert "# 我的" in (folder / "my_gomoku.py").read_text("utf-8")
    (kept,) = (folder / "recent-games").glob("*.sgf")
    assert len(load_games(kept)[0].moves) == 4
    for name in "02_wins_rows_and_columns-new.ipynb", "03_wins_diagonals.ipynb":
        assert files.stamp_of(folder / name)["version"] == "newer"
    table = tmp_path / "marks.csv"
    # In a process of its own, since Playwright holds this one's event loop.
    mark = [sys.executable, "-m", "gomoku_lesson", "mark", handed_in.parent]
    subprocess.run([*mark, "--lesson=2", "--timeout=10", f"--csv={table}"], check=True)
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    marks = {(r["learner"], r["count_starts"], r["lines_at"]) for r in rows}
    assert ("李明 Lee", "1", "1") in marks


def test_two_tabs_keep_each_others_work(host, open_device, tmp_path):
    address = f"{host[1]}class 7/en/jupyter/lab/?path={LESSON_2}"

    def open_tab():
        page = context.new_page()
        page.goto(address)
        return Lesson(page)

    answer = COUNT_STARTS.format(extra=1)
    with open_device(tmp_path) as context:
        older, newer = open_tab(), open_tab()
        older.command("docmanager:toggle-autosave")
        older.type("answer-count_starts", "# begun")
        older.type("answer-lines_at", LINES_AT)
        newer.says("setup")
        assert "Kept" in newer.says("answer-count_starts", answer)
        older.wait_until(lambda: answer in older.sources())
        older.command("docmanager:save")
        expect(older.page.get_by_role("dialog")).to_have_count(0)
        older.page.close()
        newer.page.close()
        sources = open_tab().sources()
    assert answer in sources and LINES_AT in sources
    assert sources[sources.index(answer) - 1].endswith("# begun")


def test_in_chinese_on_a_tablet(host, open_device, tmp_path):
    root, address = host
    build(root / "zh", "--lang", "zh")
    tablet = {"viewport": {"width": 810, "height": 1010}, "has_touch": True}
    with open_device(tmp_path, **tablet) as context:
        page = context.new_page()
        page.goto(address + "zh/")
        page.get_by_text("开始下棋").tap()
        Lesson(page).says("game", PLAY)
        board = Board(page)
        expect(page.locator("#filebrowser")).to_be_hidden()
        board.tap("h8")
        expect(board.stones).to_have_count(2, **LONG)
        expect(board.status).to_contain_text("黑")
        expect(page.get_by_role("menuitem", name="文件")).to_be_visible()
        work = download(page, "小红", "下载我的作业")
        assert work.suggested_filename == "gomoku-小红.zip"


@pytest.mark.parametrize("part", ["archive.bin", "pyodide.asm.wasm", "pyodide.js"])
def test_a_part_that_does_not_arrive_is_reported(host, open_device, tmp_path, part):
    root, address = host
    site = shutil.copytree(root / "class 7/en", root / f"no {part}")
    (site / "jupyter/pyodide" / part).unlink()
    with open_device(tmp_path) as context:
        page = context.new_page()
        page.goto(f"{address}no {part}/jupyter/lab/?path=00_play.ipynb")
        expect(page.get_by_text("did not arrive")).to_be_visible(**LONG)


def test_matplotlib_loads_for_a_first_picture_and_not_for_a_board(
    host, open_device, tmp_path
):
    """The wheels are stand-ins, since PyPI has no matplotlib for a browser."""
    root, address = host
    sources = {
        "matplotlib": {"matplotlib/axes.py": "from solver import ANSWER"},
        "solver": {"solver.py": "ANSWER = 42"},
        "damaged": {"damaged.py": ""},
    }
    for name, modules in sources.items():
        with ZipFile(tmp_path / f"{name}.whl", "w") as wheel:
            for path, text in modules.items():
                wheel.writestr(path, text)
    build(root / "lazy", wheels=[(name, tmp_path / f"{name}.whl") for name in sources])
    (root / "lazy/jupyter/pyodide/damaged.whl").write_bytes(b"<p>Blocked</p>")
    with open_device(tmp_path / "laptop") as context:
        page = context.new_page()
        page.goto(address + "lazy/jupyter/lab/?path=00_play.ipynb")
        (lesson := Lesson(page)).says("game", PLAY)
        expect(Board(page).frame).to_be_visible(**LONG)
        assert lesson.says("cell", "import sys; 'matplotlib' in sys.modules") == "False"
        draw = "from gomoku_lesson.figures.painting.library import *\ncan_draw()"
        assert lesson.says("cell", draw) == "True"
        assert lesson.says("cell", "sys.modules['matplotlib.axes'].ANSWER") == "42"
        assert "No module named 'damaged'" in lesson.says("cell", "import damaged")
        expect(page.locator(".gomoku-notices progress")).to_have_count(0)


def test_an_older_service_worker_and_a_forced_reload_leave_the_files_in_reach(
    host, open_device, tmp_path
):
    app = f"{host[1]}class 7/en/jupyter/"
    register = """async () => {
        await navigator.serviceWorker.register("service-worker.js?enableCache=false");
        await navigator.serviceWorker.ready;
    }"""
    with open_device(tmp_path) as context:
        page = context.new_page()
        page.goto(app + "jupyter-lite.json")
        page.evaluate(register)  # as the sites of version 1 did
        page.goto(f"{app}lab/?path={LESSON_2}")
        Lesson(page).says("cell", "with open('note.txt', 'w') as f: f.write('kept')")
        expect(page.get_by_text("Works offline")).to_be_visible(**LONG)
        with page.expect_event("load"):
            context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
        assert Lesson(page).says("cell", "open('note.txt').read()") == "'kept'"


def test_half_of_a_newer_site_does_not_replace_the_browsers_copy(
    host, open_device, tmp_path
):
    site = shutil.copytree(host[0] / "class 7/en", tmp_path / "site")
    # The browser looks for updates by itself too, so all new states are noted.
    note_states = """async () => {
        window.registration = await navigator.serviceWorker.ready;
        window.states = [];
        registration.onupdatefound = () => {
            registration.installing.onstatechange = (e) => states.push(e.target.state);
        };
    }"""
    update = "async () => (await registration.update(), states)"
    with served(site) as (front, _asked), open_device(tmp_path / "laptop") as context:
        page = context.new_page()
        page.goto(f"{front}jupyter/lab/?path={LESSON_2}")
        expect(page.get_by_text("Works offline")).to_be_visible(**LONG)
        page.evaluate(note_states)
        (site / "index.html").write_text("newer", encoding="utf-8")
        (busy := site / "jupyter" / BUSY).touch()
        write_service_worker(site, "jupyter", {})
        eventually(lambda: set(page.evaluate(update)), {"redundant"})
        fetch = "async (url) => (await fetch(url)).text()"
        assert "Start playing" in page.evaluate(fetch, front)

        busy.unlink()
        write_service_worker(site, "jupyter", {})
        eventually(lambda: "installed" in page.evaluate(update), True)
        expect(page.get_by_text("A newer version of this site")).to_be_visible(**LONG)
        assert page.evaluate(fetch, front) == "newer"


class TestInOnePython:
    @pytest.fixture(scope="class")
    @staticmethod
    def lesson(host, open_device, tmp_path_factory):
        with open_device(tmp_path_factory.mktemp("laptop")) as context:
            page = context.new_page()
            page.goto(f"{host[1]}class 7/en/jupyter/lab/?path={LESSON_2}")
            yield Lesson(page)

    @pytest.mark.parametrize("path", lesson_files(), ids=lambda path: path.stem)
    def test_every_cell_runs_unless_it_needs_matplotlib(self, lesson, path, capsys):
        lesson.unseen("%reset -f")
        counts = Counter()
        for cell in (c for c in cells_of(path) if c["cell_type"] == "code"):
            source = "".join(cell["source"])
            outputs = lesson.unseen(source)
            said = "\n".join(map(text_of, outputs))
            assert not any(output.get("name") == "stderr" for output in outputs), said
            if any(output["output_type"] == "error" for output in outputs):
                assert re.search("explore_|import Figure", source), said
                assert "matplotlib" in said
                counts["could not run"] += 1
            else:
                assert "exercise" not in cell["metadata"].get("tags", ()) or (
                    "is right" in said
                ), said
                is_picture = "gomoku-undrawn" in json.dumps(outputs)
                counts["ran, undrawn" if is_picture else "ran"] += 1
        with capsys.disabled():
            print(f"\n{path.stem}: {dict(counts)}", end=" ")

    def test_tab_completes_a_name(self, lesson):
        lesson.says("cell", "a_long_name = [1]")
        ask = """async (code) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const cursor_pos = code.length;
            return (await kernel.requestComplete({ code, cursor_pos })).content.matches;
        }"""
        assert "a_long_name" in lesson.page.evaluate(ask, "a_lo")
        assert "append" in lesson.page.evaluate(ask, "a_long_name.app")[0]

    def test_a_forgotten_first_cell_is_pointed_out(self, lesson):
        lesson.says("cell", "%reset -f")
        assert "Run the first code cell" in lesson.says("cell", "draw_layers")

    def test_chinese_punctuation_is_pointed_out(self, lesson):
        assert "Python needs `,`" in lesson.says("cell", "max(1\uff0c2)")

    def test_their_program_plays_in_a_cell(self, lesson):
        for cell in cells_of(files.course_folder() / "07_scoring_player.ipynb"):
            if cell["id"] in ("setup", "answer-line_score"):
                lesson.unseen("".join(cell["source"]))
        assert "%run my_gomoku.py" in lesson.says("cell", "my.show()")
        lesson.start("cell", "%run my_gomoku.py")
        for typed, answer in ("7 7", "Your program played"), ("quit", "Goodbye!"):
            lesson.page.locator(".jp-Stdin-input").last.fill(typed)
            lesson.page.keyboard.press("Enter")
            expect(lesson.page.get_by_text(answer)).to_be_visible(**LONG)

    def test_a_check_stops_an_endless_answer(self, lesson):
        lesson.says("setup")
        endless = COUNT_STARTS.replace("return", "while True:").format(extra=1)
        assert "never ends" in lesson.says("cell", endless)

    def test_a_time_limit_does_not_slow_code_with_a_tracer(self, lesson):
        code = """import sys
from gomoku_lesson.running.calls import Limits, call
call(lambda: [sys.gettrace()], Limits(seconds=5)).value"""
        assert lesson.says("cell", code) == "[None]"

    def test_files_keep_their_names_and_can_be_deleted_from_the_list(self, lesson):
        save = "from gomoku_lesson import *; save_game(Game(), '100%.sgf'); import os"
        lesson.says("cell", save)
        listed = "len(load_games('100%.sgf')), '100%.sgf' in os.listdir()"
        assert lesson.says("cell", listed) == "(1, True)"
        lesson.page.evaluate("jupyterapp.serviceManager.contents.delete('100％.sgf')")
        assert lesson.says("cell", "os.path.exists('100%.sgf')") == "False"

    def test_the_stop_button_ends_a_loop_and_python_forgets_nothing(self, lesson):
        lesson.start("cell", "kept = 7\nprint('going')\nwhile True: pass")
        expect(lesson.page.get_by_text("Stop it", exact=True)).to_be_visible(**LONG)
        lesson.page.locator("[data-command='notebook:interrupt-kernel']").first.click()
        assert "KeyboardInterrupt" in text_of(lesson.outputs()[-1])
        assert lesson.says("cell", "kept") == "7"

    def test_a_loop_that_prints_is_capped_and_one_in_a_callback_stops(self, lesson):
        stop = lesson.page.get_by_role("button", name="Stop it")
        lesson.start("cell", "while True: print('again')")
        expect(lesson.page.get_by_text("made too much output")).to_be_visible(**LONG)
        stop.click()
        assert len(json.dumps(lesson.outputs())) < 20_000
        printed = lesson.says("cell", "for n in range(900): print(n)")
        assert printed.split() == [*map(str, range(900))]
        lesson.says("cell", CALLBACK)
        lesson.page.get_by_role("button", name="Loop", exact=True).click()
        stop.click()
        assert lesson.says("cell", "button.description") == "'Loop'"

    def test_what_cannot_be_stopped_can_be_restarted(self, lesson):
        lesson.start("cell", "import itertools\nsum(itertools.repeat(0))")
        for label in "Stop it", "Restart Python":
            lesson.page.get_by_role("button", name=label).click()
        lesson.outputs()
        lesson.wait_for_kernel()
        lesson.says("setup")
        assert lesson.says("cell", "my.count_starts(15, 5)").startswith("11")


def test_a_project_keeps_an_answer_and_is_played_and_downloaded(
    host, open_device, tmp_path
):
    answer = """def landing_row(board, col):
    empty = [row[col] for row in board].count(EMPTY)
    return empty - 1 if empty else None

check("landing_row", landing_row)"""
    cells = cells_of(files.course_folder() / "projects/connect_four.ipynb")
    with open_device(tmp_path / "laptop") as context:
        page = context.new_page()
        page.goto(host[1] + "class%207/en/")
        page.locator("li", has_text="Connect Four").get_by_text("Open").click()
        project = Lesson(page)
        project.says("setup")
        assert "Hint 1" in project.says("help", 'hint("landing_row")')
        assert "Kept" in project.says("answer-landing_row", answer)
        assert "your landing_row" in project.says(cells[-2]["id"])
        page.locator(".widget-gridbox button").nth(3).click()
        expect(page.locator(".widget-gridbox").get_by_text("●")).to_have_count(
            2, **LONG
        )
        with ZipFile(download(page, "Ann Lee").path()) as work:
            assert b"Project: your landing_row" in work.read("my_gomoku.py")
            assert b".count(EMPTY)" in work.read("projects/connect_four.ipynb")
