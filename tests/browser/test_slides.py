"""Slides fit a projector, and a period's worksheet a few pages, with no network."""

import pytest
from playwright.sync_api import expect

from gomoku_lesson.cli import main
from gomoku_lesson.language import LANGUAGES

pytestmark = pytest.mark.slow
SMALLEST_PIXELS = 22
MOST_PAGES = 5  # for one period
KEEP_PERIOD = """(wanted) => {
  let period = -1;
  for (const part of [...document.querySelector("header").parentElement.children]) {
    period += part.matches("header");
    if (period !== wanted) part.remove();
  }
}"""
FAULTS = """(smallest) => [...document.querySelectorAll("section:not([hidden]) *")]
  .filter((part) => {
    const box = part.getBoundingClientRect();
    const isOff = box.left < 0 || box.top < 0 || box.right > 1280 || box.bottom > 690;
    const isSmall = parseFloat(getComputedStyle(part).fontSize) < smallest;
    const isCut = part.matches("pre") && part.scrollWidth > part.clientWidth;
    return box.width && (isOff || isCut || (isSmall && part.matches("p, li, pre, td")));
  })
  .map((part) => part.outerHTML.slice(0, 80))"""


def printed_pages(page):
    return page.pdf(format="Letter").count(b"/Type /Page\n")


@pytest.mark.parametrize("language", LANGUAGES)
def test_slides_and_worksheets(browser, tmp_path, language):
    assert main(["materials", str(tmp_path), "--lang", language]) == 0
    decks, worksheets = (sorted(tmp_path.glob(f"*-{x}*")) for x in ("slides", "works"))
    assert (len(decks), len(worksheets)) == (14, 13)
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page, asked, complaints = context.new_page(), [], []
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        for deck in decks:
            page.goto(deck.as_uri())
            count = page.locator("#deck > section").count()
            for number in range(1, count + 1):
                assert not page.evaluate(FAULTS, SMALLEST_PIXELS), (deck.name, number)
                page.keyboard.press("ArrowRight")
            expect(page.locator("#place")).to_have_text(f"{count} / {count}")
        page.reload()
        page.locator("#back").click()
        expect(page.locator("#place")).to_have_text(f"{count - 1} / {count}")
        for worksheet in worksheets:
            page.goto(worksheet.as_uri())
            total, counts = printed_pages(page), []
            for period in range(page.locator("header").count()):
                page.reload()
                page.evaluate(KEEP_PERIOD, period)
                counts.append(printed_pages(page))
            assert len(counts) <= 2 and sum(counts) == total, worksheet.name
            assert 1 <= max(counts) <= MOST_PAGES, (worksheet.name, counts)
    assert all(url.startswith(("file:", "data:")) for url in asked) and not complaints
