"""Output that is too long or too tall, and code that does not end."""

import nbformat
import pytest
from playwright.sync_api import expect

from gomoku_lesson.editions.answers import learner_edition
from gomoku_lesson.editions.files import lesson_files
from tests.browser.hosts import write_notebook

STILL_RUNNING = "Python is still running"
CALLBACK = """from ipywidgets import Button
def forever(button):
    while True: pass
button = Button(description="Loop")
button.on_click(forever)
button"""
PLACE_OF_OUTPUT = """(index) => {
    const { widgets, outerNode } = jupyterapp.shell.currentWidget.content;
    const box = widgets[index].outputArea.node.getBoundingClientRect();
    const view = outerNode.getBoundingClientRect();
    const { top, height } = box;
    return { above: top - view.top, room: view.bottom - top, height };
}"""


@pytest.fixture
def lesson(notebook):
    notebook.show("play()")  # from now on the notebook is one of the course's
    return notebook


def saved_outputs(notebook, folder):
    notebook.command("docmanager:save")
    return nbformat.read(folder / "board.ipynb", 4).cells[0].outputs


def test_an_endless_loop_that_prints_is_capped_and_can_be_stopped(lesson, folder):
    lesson.edit(0, "n = 0\nwhile True: print(n := n + 1)")
    lesson.page.keyboard.press("Control+Enter")
    expect(lesson.page.get_by_text("made too much output")).to_be_in_viewport()
    lesson.page.get_by_role("button", name="Stop it").click()
    expect(lesson.page.get_by_text("KeyboardInterrupt").first).to_be_attached()
    *streams, error = saved_outputs(lesson, folder)
    assert error.ename == "KeyboardInterrupt"
    assert sum(len(each.text.splitlines()) for each in streams) < 1020
    assert (folder / "board.ipynb").stat().st_size < 50_000
    expect(lesson.page.get_by_text(STILL_RUNNING)).to_have_count(0)


def test_long_output_keeps_its_start_and_its_end(lesson, folder):
    lesson.run_cell("for n in range(5000): print(n)\n'result'")
    stream, result = saved_outputs(lesson, folder)
    lines = stream.text.splitlines()
    assert lines[:1000] + lines[-10:] == [*map(str, [*range(1000), *range(4990, 5000)])]
    assert "left out" in lines[-11] and result.data["text/plain"] == "'result'"

    lesson.run_cell("for n in range(300): display(n)")
    assert len(saved_outputs(lesson, folder)) == 201


def test_a_game_played_through_input_is_not_capped(lesson, folder):
    lesson.edit(0, "for n in range(3):\n    print('row\\n' * 400)\n    input(f'{n}?')")
    lesson.page.keyboard.press("Control+Enter")
    for n in range(3):
        lesson.page.locator(".jp-Stdin", has_text=f"{n}?").locator("input").press(
            "Enter"
        )
    assert (
        "".join(each.text for each in saved_outputs(lesson, folder)).count("row")
        == 1200
    )


def test_output_that_replaces_itself_is_not_capped(lesson, folder):
    lesson.run_cell(
        "from IPython.display import clear_output\n"
        "for n in range(3):\n"
        "    clear_output(wait=True)\n"
        "    print(f'{n}\\n' * 900, end='')"
    )
    assert [each.text for each in saved_outputs(lesson, folder)] == ["2\n" * 900]
    expect(lesson.page.get_by_text("made too much output")).to_have_count(0)


@pytest.mark.slow
def test_a_loop_in_a_callback_gets_a_note_and_a_progress_bar_none(visit, folder):
    training = "from gomoku_lesson import players\nplayers.train(seconds=13);"
    write_notebook(folder / "loops.ipynb", [CALLBACK, training], is_lesson=True)
    notebook = visit("loops.ipynb")
    page = notebook.page
    notebook.command("notebook:run-cell")
    page.get_by_role("button", name="Loop", exact=True).click()
    expect(page.get_by_text(STILL_RUNNING)).to_be_in_viewport()
    page.get_by_role("button", name="Stop it").click()
    notebook.run("from gomoku_lesson import players; players.train")
    expect(page.locator(".gomoku-notices > *")).to_have_count(0)

    page.evaluate(
        """() => new MutationObserver(() => (window.hasNoted = true))
            .observe(document.querySelector(".gomoku-notices"), { childList: true })"""
    )
    notebook.edit(1, training)
    notebook.command("notebook:run-cell")
    assert not page.evaluate("window.hasNoted")


@pytest.mark.slow
def test_shift_enter_leaves_the_top_of_each_output_in_view(visit, folder):
    path = folder / "tall.ipynb"
    path.write_text(learner_edition(lesson_files()[3]), "utf-8")
    notebook = visit(path.name)
    notebook.edit(0, notebook.sources()[0])
    places = []
    for index, cell in enumerate(nbformat.read(path, 4).cells):
        notebook.page.keyboard.press("Shift+Enter")
        notebook.run("")
        if cell.cell_type == "code":
            notebook.page.wait_for_timeout(1200)  # for any late scrolling
            places.append(notebook.page.evaluate(PLACE_OF_OUTPUT, index))
    shown = [place for place in places if place["height"]]
    assert len(shown) > 5
    for place in shown:
        assert place["above"] >= 0 and place["room"] >= min(place["height"], 400), shown
