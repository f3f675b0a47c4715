from playwright.sync_api import expect


def ask(notebook, name):
    notebook.run_cell(f"from gomoku_lesson import predict\npredict({name!r})")
    card = notebook.page.locator(".gomoku-predict")
    expect(card).to_contain_text("Predict")
    return card


def test_a_typed_number_is_committed_by_enter(notebook):
    card = ask(notebook, "shared_rows")
    card.get_by_placeholder("a number").fill("1")
    assert "A whole column" not in notebook.page.content()
    notebook.page.keyboard.press("Enter")
    expect(card).to_contain_text("You said: 1")
    expect(card).to_contain_text("The answer: 4")
    expect(card.get_by_role("img")).to_be_visible()


def test_shift_enter_commits_a_typed_number_and_the_next_one_moves_on(notebook):
    card = ask(notebook, "shared_rows")
    if (again := card.get_by_role("button", name="Ask me again")).count():
        again.click()
    card.get_by_placeholder("a number").fill("7")
    notebook.page.keyboard.press("Shift+Enter")
    expect(card).to_contain_text("You said: 7")
    expect(notebook.page.locator(".jp-Cell")).to_have_count(1)
    expect(notebook.page.locator(".jp-Cell")).to_be_focused()
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.page.locator(".jp-Cell")).to_have_count(2)
    expect(card).to_contain_text("You said: 7")


def test_every_digit_counts_though_the_kernel_is_busy(notebook):
    card = ask(notebook, "ways_to_win")
    notebook.run("import time; time.sleep(1)", wait=False)
    card.get_by_placeholder("a number").press_sequentially("572")
    card.get_by_role("button", name="That is my guess").click()
    expect(card).to_contain_text("You were right: 572")


def test_a_click_on_the_board_is_a_guess(notebook):
    card = ask(notebook, "answer_to_a_corner")
    card.locator(".gomoku-board").click()  # in its middle
    expect(card).to_contain_text("You were right: (1, 1)")
