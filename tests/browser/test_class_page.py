"""The pages that `mark --out` writes, opened from the disk."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.classroom.results.small_class import write_class


@pytest.mark.slow
def test_the_page_to_project_has_no_names(browser, tmp_path):
    command = ["mark", *write_class(tmp_path), "--out", tmp_path / "out"]
    subprocess.run([sys.executable, "-m", "gomoku_lesson", *command], check=True)
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page, events = context.new_page(), []
        page.on("request", lambda request: events.append(request.url))
        page.on("dialog", lambda dialog: events.append(dialog.dismiss() or "dialog"))
        page.goto((tmp_path / "out/class.html").as_uri())
        assert "Annika" not in page.content()
        for card in page.locator("#to-project .card").all():
            assert card.bounding_box()["height"] < 720

        page.goto((tmp_path / "out/teacher.html").as_uri())
        expect(page.get_by_text("Bodhi helped me. </pre><script>")).to_be_visible()
        page.get_by_role("link", name="Annika").first.click()
        expect(page.locator("svg.board").first).to_be_visible()
        assert "<script>" in page.inner_text("body")
        assert all(each.startswith(("file:", "data:")) for each in events)
