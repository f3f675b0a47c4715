import inspect

import pytest
from playwright.sync_api import expect

from tests.widgets import watched_programs

WRONG = """
from gomoku_lesson import check
def lines_through(wins, row, col):
    lines = []
    for k in range(len(wins[row][col])):
        if not wins[row][col][k]:
            lines.append(k)
    return lines
check("lines_through", lines_through)"""


def watched(notebook, call):
    notebook.run_cell(
        f"{inspect.getsource(watched_programs)}\n"
        f"from gomoku_lesson import watch, wins_array as ours\nwatch({call})"
    )
    stepper = notebook.page.locator(".gl-watch")
    expect(stepper.get_by_role("status")).to_be_visible()
    return stepper


def current_line(stepper):
    return stepper.locator('[aria-current="true"] .gl-source')


def test_stepping_by_line_turn_key_and_tap_while_the_kernel_is_busy(notebook):
    stepper = watched(notebook, "wins_array, 3, 3, 3")
    status, keyboard = stepper.get_by_role("status"), notebook.page.keyboard
    notebook.run("import time; time.sleep(60)", wait=False)
    try:
        stepper.get_by_role("button", name="Next", exact=True).tap()
        expect(current_line(stepper)).to_have_text("lines = []")
        for _turn in range(2):
            keyboard.press("ArrowDown")
        expect(status).to_contain_text("Turn 2 of 4.")
        stepper.locator('[data-line="13"]').click()
        expect(status).to_have_text("wins[0][0][0] is now True")
        expect(stepper.locator(".gl-changed .gl-name")).to_have_text("wins")
        keyboard.press("End")
        expect(stepper.locator(".gl-layer .gl-line circle")).to_have_count(24)
        keyboard.press("Home")
        stepper.locator('[data-line="13"]').click()
        expect(stepper.locator(".gl-layer .gl-line circle")).to_have_count(1)
        keyboard.press("ArrowLeft")
        expect(stepper.locator(".gl-layer .gl-line circle")).to_have_count(0)
    finally:
        notebook.command("notebook:interrupt-kernel")
    stepper.evaluate("stepper => stepper.scrollIntoView()")
    expect(stepper).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("call", "selector", "texts"),
    [
        ("prune, [[3, 12], [2, 4, 6]], True", ".gl-node-cut text", ["4", "6"]),
        (
            "alpha_beta, Game.from_moves('b2 a3 c3 a1 a2 c2', 3, 3)",
            ".gl-node-cut text",
            ["cut", "cut"],
        ),
        ("add_stone, ours(3, 3), [0] * 8, 0, 0", ".gl-tile b", list("10010010")),
        ("run_off_the_edge, [[1]], 0, 0", ".gl-caption b", ["board[0][1]"]),
        ("lambda text: text, '<i>$a$'", ".gl-variable b", ['"<i>$a$"']),
    ],
    ids=["nested lists", "a game", "counters", "an error", "text"],
)
def test_values_are_drawn_as_what_they_are(notebook, call, selector, texts):
    stepper = watched(notebook, call)
    stepper.press("End")
    expect(stepper.locator(selector)).to_have_text(texts)


def test_watch_this_case_opens_at_the_faulty_step(notebook):
    notebook.run_cell(WRONG)
    notebook.page.get_by_role("button", name="Watch this case").click()
    stepper = notebook.page.locator(".gl-watch")
    expect(current_line(stepper)).to_contain_text("if not wins")
    expect(stepper.get_by_role("status")).to_contain_text("a corrected copy")
    expect(stepper.get_by_role("status")).not_to_contain_text("may be right")


def test_with_no_repair_it_opens_where_the_first_wrong_item_is_added(notebook):
    untested = WRONG.replace("if not wins[row][col][k]:\n            ", "")
    untested = untested.replace("len(wins[row][col])", "7")
    notebook.run_cell(untested.replace("return lines", "lines.pop()\n    return lines"))
    page = notebook.page
    button = page.get_by_role("button", name="Watch this case")
    button.click()
    stepper = page.locator(".gl-watch")
    expect(current_line(stepper)).to_have_text("lines.append(k)")
    expect(stepper.get_by_role("status")).to_contain_text("does not have 1.")
    expect(stepper).to_be_in_viewport(ratio=0.9)
    expect(button).to_have_count(0)
    expect(stepper.get_by_role("status")).to_contain_text("This line may be right.")
    expect(stepper.locator(".gl-code.gl-problem")).to_have_count(0)


def test_a_case_that_opens_at_the_return_can_be_started_again(notebook):
    notebook.run_cell(
        "from gomoku_lesson import check, watch\n"
        "def count_starts(length, connect):\n    return length - connect\n"
        "watch(check('count_starts', count_starts))"
    )
    stepper = notebook.page.locator(".gl-watch")
    expect(stepper.get_by_role("status")).to_contain_text("The right answer returns")
    stepper.get_by_role("button", name="Start from the beginning").click()
    expect(stepper.locator(".gl-position")).to_have_text("1 / 2")
    expect(stepper.get_by_role("button", name="Next", exact=True)).to_be_focused()


@pytest.mark.parametrize(
    ("body", "value", "is_board"),
    [
        ("t[0][1] = 1", [[0, 0, 0]] * 3, True),
        ("t[0][1] += 1", [[0, 0, 0]] * 3, False),
        ("t[0][1] = 4", [[0, 1, 0]] * 3, False),
        ("return t if t in (0, 1) else f(t[0]) + f(t[1])", [[0, 1], [1, 1]], False),
    ],
    ids=["stones", "counts", "larger numbers later", "a tree"],
)
def test_small_numbers_are_not_always_stones(notebook, body, value, is_board):
    notebook.run_cell(
        f"from gomoku_lesson import watch\ndef f(t):\n    {body}\nwatch(f, {value})"
    )
    pictures = notebook.page.locator(".gl-pictures")
    expect(pictures.locator("svg").first).to_be_visible()
    expect(pictures.locator(".gl-main-board")).to_have_count(int(is_board))
    expect(pictures.locator(".gl-node svg")).to_have_count(0)
