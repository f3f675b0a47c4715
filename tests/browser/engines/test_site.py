"""The site with the real Pyodide, in Firefox. WebKit freezes: docs/teacher/site.md."""

from zipfile import ZipFile, is_zipfile

import pytest

from tests.browser.engines import test_scenarios
from tests.browser.engines.conftest import ENGINES
from tests.browser.engines.page import eventually
from tests.classroom.site.test_in_a_browser import COUNT_STARTS, LESSON_2, PLAY, build
from tests.classroom.site.visiting import Lesson, served

pytestmark = test_scenarios.pytestmark


@pytest.mark.parametrize("engine", ["firefox"], indirect=True)
def test_work_is_done_found_again_and_downloaded(engine, tmp_path):
    build(site := tmp_path / "site")
    with served(site) as (front, _asked), ENGINES[engine].open_page(tmp_path) as page:
        page.goto(front)
        page.click(f".button[href$='{LESSON_2}']")
        lesson = Lesson(page)
        lesson.says("setup")
        assert "Kept" in lesson.says(
            "answer-count_starts", COUNT_STARTS.format(extra=1)
        )
        lesson.says("game", PLAY)
        test_scenarios.click_points(page, "h8")
        eventually(lambda: len(page.read(".gomoku-stone")), 2)

        page.click(".gomoku-bar a")
        page.click("#start", "Go on where you stopped")
        lesson = Lesson(page)
        assert (
            lesson.says("mine", "import my_gomoku as g; g.count_starts(15, 5)") == "11"
        )
        lesson.says("game")
        eventually(lambda: len(page.read(".gomoku-stone")), 2)
        page.click(".gomoku-bar button")
        page.click(".gomoku-notices input")
        page.press(*"Ann")
        page.click(".gomoku-notices button", "OK")
        eventually(lambda: is_zipfile(page.downloads / "gomoku-Ann.zip"), True)

    with ZipFile(page.downloads / "gomoku-Ann.zip") as work:
        assert all(
            "# 我的".encode() in work.read(x) for x in (LESSON_2, "my_gomoku.py")
        )
