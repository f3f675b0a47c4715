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


def test_a_click_on_the_board_is_a_guess(notebook):
    card = ask(notebook, "answer_to_a_corner")
    card.locator(".gomoku-board").click()  # in its middle
    expect(card).to_contain_text("You were right: (1, 1)")
