"""The tournament's page, opened from the disk."""

import pytest
from playwright.sync_api import expect

from gomoku_lesson import load_games
from tests.classroom.tournament.helpers import CLASSIC, FIRST_FREE, hand_in, hold

ODD = "=1+1 </script><img src=x onerror=alert(1)> ]\\ {number}"


@pytest.mark.slow
def test_every_game_can_be_stepped_through_and_names_stay_text(browser, tmp_path):
    fails = f"def my_player(game):\n if len(game.moves) > 7: raise OSError({ODD!r})\n"
    files = {
        "in/Ann Lee/my_gomoku.py": CLASSIC,
        "in/Bo Wang/my_gomoku.py": fails + " return game.empty_points()[0]",
        "in/Cy Diaz/my_gomoku.py": FIRST_FREE,
        "roster.csv": f"Name\nAnn Lee\nBo Wang\nCy Diaz {ODD}\n",
    }
    hand_in(tmp_path, files)
    out, odd_name = tmp_path / "out", f"Cy Diaz {ODD}"
    hold(tmp_path / "in", out, "--roster", tmp_path / "roster.csv")
    records = load_games(out / "games.sgf")
    assert (records[0].black, records[0].white) == ("Ann Lee", odd_name)

    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page, complaints = context.new_page(), []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto((out / "index.html").as_uri())
        expect(page.locator("#standings bdi")).to_have_text(
            ["Ann Lee", odd_name, "Bo Wang"]
        )
        stones = page.locator("#stones .black, #stones .white")
        page.get_by_role("link", name="Games").click()
        for record in records:
            expect(page.locator("#black")).to_have_text(record.black)
            expect(stones).to_have_count(4)
            page.keyboard.press("End")
            drawn = stones.evaluate_all(
                "all => all.map(s => [s.cy, s.cx].map(n => n.baseVal.value / 10))"
            )
            assert list(map(tuple, drawn)) == record.moves
            page.keyboard.press("ArrowDown")

        page.get_by_role("link", name="Crosstable").click()
        page.locator('[data-player="1"][data-rival="2"]').click()
        expect(page.locator("#white")).to_have_text("Bo Wang")
        page.get_by_label("Last move").click()
        expect(page.locator("#forfeit")).to_contain_text(ODD)
        page.get_by_label("First move").click()
        page.get_by_label("Next move").click()
        page.keyboard.press("ArrowRight")
        page.get_by_label("Previous move").click()
        expect(stones).to_have_count(5)
        page.keyboard.press("Space")
        expect(page.locator("#status")).to_contain_text("Bo Wang forfeited")
        assert (complaints, page.locator("img").count()) == ([], 0)
