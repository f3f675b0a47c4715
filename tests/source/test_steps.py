"""Which statements are run for a name."""

import pytest

from gomoku_lesson.source.cells import statements_in
from gomoku_lesson.source.notebooks import Cell
from gomoku_lesson.source.steps import run_step, steps_for

PLAYER = "def my_player(game):\n    return TABLE[0]"


def steps_of(*sources):
    return steps_for(["my_player"], [Cell(n, s) for n, s in enumerate(sources, 1)])


@pytest.mark.parametrize(
    ("code", "is_run"),
    [
        ("TABLE = train(seconds=1)", True),
        ("fill()", True),
        ("TABLE.append(1)", True),
        ("@register\ndef other(): pass", True),
        ("def other(): pass", False),
        ("other = train(seconds=1)", False),
        ("play(white=my_player)", False),
        ("gl.play()", False),
        ("plt.plot(TABLE)", False),
        ("explore_lines()", False),
        ("print(my_player(None))", False),
        ("name = input()", False),
        ("main()", False),
        ("print(results)", False),
    ],
)
def test_what_is_only_for_show_is_not_run(code, is_run):
    before = f"""from gomoku_lesson import play
from gomoku_lesson.players import match, train
import gomoku_lesson as gl, matplotlib.pyplot as plt
TABLE = []
def fill(): TABLE.append(print("filling"))
def main(): input()
{PLAYER}
results = match("classic", "classic")
"""
    texts = [step.text for step in steps_of(before + code)]
    assert (texts[-1] == code) == is_run
    assert not any("import play" in text or "matplotlib" in text for text in texts)


def test_a_syntax_error_costs_only_its_statement_and_names_its_line():
    broken = "oops(\nTABLE = [1]\n" + PLAYER + "("
    table, player = steps_of(broken)
    assert table.text == "TABLE = [1]"
    with pytest.raises(SyntaxError) as raised:
        run_step(player, broken, "cell", {})
    assert raised.value.lineno == 4


@pytest.mark.parametrize(
    "cells",
    [
        ["!pip list\n%time TABLE = [7]"],
        ["%%time\nTABLE = [7]", "%%bash\nTABLE=3"],
        ["if True:\n    %pwd\nlen?\nTABLE = [15\n  % 8]"],
        ["%%writefile table.py\nTABLE = [7]", "%run table.py"],
        ["from math import *", "TABLE = [floor(7.5)]"],
        ["def fill():\n    global TABLE\n    TABLE = [7]", "fill()"],
    ],
)
def test_the_steps_make_the_name_work(cells, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    values = {}
    for step in steps_of(*cells, PLAYER):
        run_step(step, "", "cell", values)
    assert values["my_player"](None) == 7


@pytest.mark.parametrize("odd", ['TEXT = """\nat the margin\n"""; y = 2', "x = = 1"])
def test_a_cell_is_cut_into_whole_statements(odd):
    pieces = [
        "import os",
        odd,
        "STEPS = [\n    1,\n]",
        "@cache\ndef f():\n\n# note\n    return 1",
        "if f():\n    pass\nelse:\n    pass",
    ]
    source = "\n".join(pieces)
    found = statements_in(source)
    assert [each.text for each in found] == pieces
    for each in found:
        assert each.text.startswith(source.split("\n")[each.line - 1])


def test_an_exit_answer_is_no_set_up():
    code = "from gomoku_lesson import exit_answer\nexit_answer('why', 'Because.')"
    steps = steps_for(["f"], [Cell(1, "def f(): pass"), Cell(2, code)])
    assert [step.text for step in steps] == ["def f(): pass"]


def test_a_loop_that_calls_a_module_is_not_needed_by_whatever_uses_that_module():
    player = "def my_player(game):\n    return my.best_node(game)"
    steps = steps_of("from gomoku_lesson import my", "for n in [1]: my.f(n)", player)
    assert [step.cell for step in steps if step.is_needed] == [1, 3]
