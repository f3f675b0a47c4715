import io
import re

import numpy as np
import pytest
from ipywidgets import HTML, Button, Image, IntSlider, SelectionSlider, ToggleButtons
from PIL import Image as Pillow

from gomoku_lesson import WHITE, Game, wins_array
from gomoku_lesson.players import classic
from gomoku_lesson.widgets import explore_lines, explore_loops, explore_weights


def find(box, kind):
    if isinstance(box, kind):
        return [box]
    return [
        found for child in getattr(box, "children", ()) for found in find(child, kind)
    ]


def caption(box):
    return find(box, HTML)[-1].value.replace("&nbsp;", " ")


def test_the_slider_moves_through_a_direction():
    box = explore_lines()
    (slider,), (direction,), (image,) = (
        find(box, k) for k in (IntSlider, ToggleButtons, Image)
    )
    slider.value = 164
    assert "k = 164" in caption(box)
    direction.value = "down_left"  # which has fewer lines
    assert "k = 571" in caption(box)
    assert "(10, 14) to (14, 10)" in caption(box)
    slider.value = 0
    pixels = np.asarray(Pillow.open(io.BytesIO(image.value))).astype(int)
    pink = np.argwhere(abs(pixels - (0xCC, 0x79, 0xA7)).sum(axis=2) < 15)
    assert len(pink) > 500
    assert pink.max() < len(pixels) / 2  # only the top left: no earlier frame is left


@pytest.mark.parametrize("direction", ["across", "down", "down_right", "down_left"])
def test_the_code_shown_fills_in_the_entries_shown(direction):
    box = explore_loops(direction, (4, 5), 3)
    listing = re.sub(
        "<mark.*?</mark>", "", re.search(r">(for row.*)</pre>", caption(box), re.S)[1]
    )
    by_code, by_steps = (np.zeros_like(wins_array((4, 5), 3)) for _each in range(2))
    exec(listing, {"wins": by_code, "count": 0})
    for _step in range(find(box, IntSlider)[0].max + 1):
        exec(re.search(r"wins(\[\d+\]){3} = True", caption(box))[0], {"wins": by_steps})
        find(box, Button)[1].click()
    assert by_code.sum() > 0
    assert np.array_equal(by_code, by_steps)


def test_a_weight_cures_the_overlooked_four():
    star = [(7, 5), (7, 6), (7, 8), (5, 7), (6, 7), (8, 7), (5, 5), (6, 6), (8, 8)]
    game = Game.from_stones("a15 b15 c15 d15", star, WHITE)
    box = explore_weights(game)
    assert f"{classic(game)}, which scores 15780" in caption(box)
    find(box, SelectionSlider)[-1].value = 20_000
    assert "(0, 4), which scores 22600" in caption(box)
