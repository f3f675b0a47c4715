import io
import os
import re
from configparser import RawConfigParser
from pathlib import Path

import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure

from gomoku_lesson import Game, set_language
from gomoku_lesson import figures as fig
from gomoku_lesson.figures.painting import fonts

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def look_afresh(caplog):
    fonts.chinese_font.cache_clear()
    yield
    fonts.chinese_font.cache_clear()
    assert not caplog.get_records("call")  # matplotlib logs its complaints about fonts


@pytest.fixture
def font():
    if not fonts.chinese_font():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chinese font here.")


def remove_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "CHINESE_FONTS", ())
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    fonts.chinese_font.cache_clear()


def own_figure(text):
    ax = Figure(figsize=(2, 2)).add_subplot()
    ax.bar([text], [1])
    return fig.Picture(ax.figure, "A bar")


def html_of(picture):
    return picture._repr_mimebundle_()[0]["text/html"]


def words(picture):
    return [text.get_text() for ax in picture.figure.axes for text in ax.texts]


@pytest.mark.parametrize(
    "draw",
    [
        lambda text: fig.draw_board(3, title=text),
        lambda text: fig.draw_board(3, notes={(1, 1): text}),
        lambda text: fig.draw_bars([1, 2], text, "y"),
        own_figure,
    ],
)
def test_a_learners_chinese_is_drawn(font, draw):
    assert draw("进攻").png() != draw("防守").png()  # boxes would be alike
    draw("进攻").figure.savefig(io.BytesIO())


def test_a_font_installed_after_matplotlib_listed_them_is_found(font, monkeypatch):
    manager = font_manager.fontManager
    files = {face.fname for face in manager.ttflist if face.name in fonts.CHINESE_FONTS}
    older = [face for face in manager.ttflist if face.fname not in files]
    monkeypatch.setattr(manager, "ttflist", older)
    fonts.chinese_font.cache_clear()
    assert "<p" not in html_of(fig.draw_board(3, title="进攻"))


@pytest.mark.parametrize(
    ("draw", "chinese", "english"),
    [
        (lambda: fig.draw_lines_per_point("across", 5), "横", "across"),
        (lambda: fig.draw_direction("across"), "赢法", "165 lines"),
        (lambda: fig.draw_tree([[1, 2], [3, 4]]), "最大", "max"),
        (lambda: fig.draw_tree(Game(3, 3), depth=1), "黑", "Black"),
    ],
)
def test_labels_are_chinese_unless_there_is_no_font(
    font, monkeypatch, draw, chinese, english
):
    set_language("zh")
    with_font = draw()
    assert chinese in "".join(words(with_font))
    remove_fonts(monkeypatch)
    without = draw()
    assert english in "".join(words(without))
    assert without.alt == with_font.alt


def test_with_no_font_the_words_stand_below_and_nbval_sees_no_change(font, monkeypatch):
    rules = RawConfigParser()
    rules.read(Path(__file__).parent.parent / "nbval_sanitize.cfg", encoding="utf-8")

    def compared(html):
        for name in rules.sections():
            html = re.sub(rules[name]["regex"], rules[name]["replace"], html)
        return html

    with_font = html_of(fig.draw_board(3, title="<b>进攻"))
    remove_fonts(monkeypatch)
    without = html_of(fig.draw_board(3, title="<b>进攻"))
    assert without.endswith("The boxes read: &lt;b&gt;进攻</p>")
    assert compared(without) == compared(with_font)
