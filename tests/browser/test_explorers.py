import pytest
from playwright.sync_api import expect

from gomoku_lesson import win_lines

ZOOMED, PHONE = {"width": 853, "height": 480}, {"width": 390, "height": 844}
CLICKS = """
from gomoku_lesson.widgets import explore_clicks
def place_stone(board, row, col, color):
    board[row][col] = color
explore_clicks(
    lambda rows, cols: [[0] * cols for row in range(rows)],
    lambda x, y: (y // 30, x // 30) if min(x, y) >= 0 else None,
    place_stone,
)"""


def show(notebook, source):
    notebook.run_cell(f"from gomoku_lesson.widgets import *\n{source}")
    explorer = notebook.page.locator(".gomoku-explorer, .gl-frame")
    expect(explorer.get_by_role("status").last).to_be_visible()
    return explorer


def point_on(explorer, row, col, side):
    explorer.scroll_into_view_if_needed()
    wood = explorer.locator(".gl-board .gl-wood").bounding_box()
    cell = wood["width"] / side
    return wood["x"] + (col + 0.5) * cell, wood["y"] + (row + 0.5) * cell


def test_playing_through_lines_and_changing_direction(notebook):
    explorer = show(notebook, "explore_lines(6, 4)")
    k = explorer.locator("figcaption").first
    explorer.get_by_role("button", name="Next").click()
    expect(k).to_have_text("k = 1")
    explorer.get_by_role("button", name="Play").click()
    expect(k).not_to_have_text("k = 1")
    explorer.get_by_role("button", name="down-left").click()
    expect(k).to_have_text("k = 45")
    notebook.page.keyboard.press("ArrowRight")
    expect(k).to_have_text("k = 46")


def test_a_square_lights_its_layers_and_a_layer_draws_its_line(notebook):
    source = "from gomoku_lesson import wins_array\nexplore_wins(wins_array(3, 3))"
    explorer = show(notebook, source)
    notebook.page.mouse.move(*point_on(explorer, 0, 2, 3))
    expect(explorer.locator(".gl-lit .gl-k")).to_have_text(["k=0", "k=5", "k=7"])
    expect(explorer.locator(".gl-list")).to_have_text(
        "wins[0][2] = [True, False, False, False, False, True, False, True]"
    )
    explorer.locator('[data-k="6"]').tap()
    expect(explorer.get_by_role("status")).to_contain_text("(0, 0) (1, 1) (2, 2)")
    expect(explorer.locator(".gl-board .gl-down-right")).to_have_count(1)


def test_marking_all_eight_layers(notebook):
    explorer = show(notebook, "box = explore_layers()\nbox")
    status = explorer.get_by_role("status")

    def click(*points):
        for point in points:
            notebook.page.mouse.click(*point_on(explorer, *point, 3))

    first, *others = win_lines(3, 3).tolist()
    click((0, 0), (0, 1), (2, 2))
    expect(status).to_contain_text("not a winning line")
    click((2, 2), (0, 2), *first)
    expect(status).to_contain_text("Layer 0 has this line already")
    click(*first, *(point for line in others for point in line))
    expect(status).to_contain_text("You have all 8")
    click((1, 1))
    expect(explorer.locator(".gl-list mark")).to_have_count(4)
    notebook.wait_until(lambda: "8 of 8" in notebook.ask("box"))


def test_pixels_by_mouse_touch_and_keyboard_on_a_scaled_board(notebook):
    explorer, page = show(notebook, CLICKS), notebook.page
    calls = explorer.locator(".explorer-call")

    def on_screen(x, y):
        explorer.locator("svg").scroll_into_view_if_needed()
        wood = explorer.locator(".explorer-wood").bounding_box()
        assert wood["width"] < 440
        return wood["x"] + wood["width"] * x / 450, wood["y"] + wood["width"] * y / 450

    page.mouse.click(*on_screen(105, 45))
    expect(calls.first).to_contain_text("→ (1, 3)")
    page.touchscreen.tap(*on_screen(-20, 200))
    expect(calls).to_have_count(1)
    expect(calls).to_contain_text("→ None")
    explorer.locator("svg").focus()
    for key in ["ArrowLeft", *["ArrowUp"] * 9, *["ArrowDown"] * 2, "Shift+ArrowDown"]:
        page.keyboard.press(key)
    for key in ["ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(calls.first).to_have_text("click_to_point(10, 11) → (0, 0)")
    expect(explorer.locator(".explorer-stone-1")).to_have_attribute("cx", "105")
    expect(explorer.locator(".explorer-stone-2")).to_have_attribute("cx", "15")


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        "explore_lines()",
        "explore_layers()",
        "explore_weights(Game.from_moves('h8 i9'))",
        CLICKS,
    ],
    ids=["lines", "layers", "weights", "clicks"],
)
def test_the_board_and_every_control_are_in_view_together(notebook, source):
    explorer, page = show(notebook, source), notebook.page
    for viewport in ZOOMED, PHONE:
        page.set_viewport_size(viewport)
        if viewport is PHONE:
            page.evaluate("jupyterapp.shell.collapseLeft()")
        page.wait_for_timeout(500)  # Lab lays itself out over several frames
        explorer.evaluate("explorer => explorer.scrollIntoView()")
        parts = explorer.locator(
            "button, .slider-container, .explorer-board, .gl-board"
        ).all()
        assert len(parts) > 1
        for part in filter(lambda part: part.is_visible(), parts):
            expect(part).to_be_in_viewport(ratio=0.98, timeout=5000)
    page.evaluate("jupyterapp.shell.expandLeft()")
