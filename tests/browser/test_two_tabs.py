"""One lesson in two tabs: neither may overwrite the other's work."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.hosts import EXTENSIONS, Notebook, write_notebook

ANSWER = """from gomoku_lesson import check
def make_board(rows, cols):
    return [[0] * cols for _ in range(rows)]
check("make_board", make_board)"""


def saved(path):
    return [cell.source for cell in nbformat.read(path, 4).cells]


def test_a_pass_saves_the_notebook(notebook, folder):
    notebook.command("docmanager:toggle-autosave")  # off, so nothing else saves it
    try:
        notebook.run_cell(ANSWER)
        notebook.wait_until(
            lambda: b"is right" in (folder / "board.ipynb").read_bytes()
        )
    finally:
        notebook.command("docmanager:toggle-autosave")
    assert saved(folder / "board.ipynb") == [ANSWER]


def test_no_edit_is_lost_in_random_merges(browser):
    """Each side edits, adds, deletes and moves cells. Every new text must survive."""
    script = """async (source) => {
        const module = new Blob([source], { type: "text/javascript" });
        const { mergeCells } = await import(URL.createObjectURL(module));
        let [seed, made] = [1, 0];
        const below = (n) => (seed = seed * 48271 % 2147483647) % n;
        const cell = (id = `c${++made}`) => ({ id, source: `${++made}` });
        function changed(base) {
            const cells = [...base];
            for (let count = below(4); count--; ) {
                const at = below(cells.length);
                const [old] = cells.splice(at, 1);
                const kind = below(4);
                const inItsPlace = [[cell(old.id)], [old, cell()], []][kind];
                if (inItsPlace) cells.splice(at, 0, ...inItsPlace);
                else cells.splice(below(cells.length), 0, old);
            }
            return cells;
        }
        return Array.from({ length: 1000 }, () => {
            const base = Array.from({ length: 5 }, () => cell());
            const lists = [base, changed(base), changed(base)];
            return [...lists, mergeCells(lists, "")].map((l) => l.map((c) => c.source));
        });
    }"""
    source = (EXTENSIONS / "gomoku-lesson/merging.js").read_text("utf-8")
    with browser.new_page() as page:
        merges = page.evaluate(script, source)
    for base, mine, theirs, merged in merges:
        wanted = {*mine, *theirs} - {*base} | {*mine} & {*theirs}
        assert sorted(merged) == sorted(wanted)
        if base in (mine, theirs):
            assert merged == (theirs if mine == base else mine)


@pytest.mark.slow
def test_the_older_tab_keeps_both_its_work_and_the_newer(visit, folder):
    path = folder / "twice.ipynb"
    write_notebook(path, ["answer = ...", "notes = ...", "1"], is_lesson=True)
    newer, older = visit(path.name), visit(path.name)  # as in two browsers
    older.command("docmanager:toggle-autosave")
    older.edit(0, "answer = 'older'")
    older.edit(1, "notes = 'older'")
    newer.edit(0, ANSWER)
    newer.command("notebook:run-cell")
    newer.wait_until(lambda: b"is right" in path.read_bytes())

    older.command("docmanager:toggle-autosave")
    older.edit(2, "6 * 7")
    older.page.keyboard.press("Shift+Enter")
    older.wait_until(lambda: "6 * 7" in saved(path))
    spare, *others = saved(path)
    assert spare.endswith("answer = 'older'")
    assert others[:3] == [ANSWER, "notes = 'older'", "6 * 7"]
    expect(older.page.get_by_text("Both versions are kept")).to_be_visible()
    expect(older.page.get_by_text("make_board is right")).to_be_visible()
    expect(older.page.get_by_role("dialog")).to_have_count(0)

    newer.page.evaluate("window.dispatchEvent(new Event('focus'))")
    newer.wait_until(lambda: newer.sources() == saved(path))


@pytest.mark.slow
def test_a_tab_shows_what_another_saves_and_the_program_is_safe_too(
    browser, address, folder
):
    write_notebook(folder / "shared.ipynb", ["1", "2"], is_lesson=True)
    program = folder / "my_gomoku.py"
    program.write_text("old = 1\n", "utf-8")
    with browser.new_context() as context:
        url = address("shared.ipynb")
        one = Notebook(context.new_page(), url)
        two = Notebook(context.new_page(), url.replace("/shared/", "/shared2/"))
        one.edit(0, "'one'")
        two.edit(1, "'two'")
        for tab in one, two:
            tab.page.evaluate(
                "() => { jupyterapp.commands.execute('docmanager:save') }"
            )
        for tab in one, two:
            tab.wait_until(lambda tab=tab: tab.sources() == ["'one'", "'two'"])
        one.wait_until(lambda: saved(folder / "shared.ipynb") == ["'one'", "'two'"])
        one.stop_kernel()

        one.command("docmanager:open", path=program.name)
        one.page.get_by_text("old = 1").click()
        one.page.keyboard.type(" # typed")
        program.write_text("passed = 1\n", "utf-8")
        one.command("docmanager:save")
        expect(one.page.get_by_text("passed = 1")).to_be_visible()
        assert program.read_text("utf-8") == "passed = 1\n"
        assert "# typed" in (folder / "my_gomoku-Copy1.py").read_text("utf-8")
    program.unlink()
