import copy
import gc
import gzip
import json
import linecache
import random
import sys
import weakref
from collections import defaultdict, deque

import numpy as np
import pytest

from gomoku_lesson import Game, GomokuError, my, set_language, watch, wins_array
from gomoku_lesson.widgets import explore_loops
from gomoku_lesson.widgets.watching import recorder
from tests.widgets import watched_programs as programs


@pytest.fixture(params=["threads", "no threads"])
def any_platform(request, monkeypatch):
    if request.param == "no threads":
        monkeypatch.setattr("gomoku_lesson.running.calls.started", lambda _: False)


@pytest.fixture
def short_recordings(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_STEPS", 1000)
    monkeypatch.setattr(recorder, "SECONDS_TO_FINISH", 0.05)


def recording_of(shown):
    return json.loads(gzip.decompress(shown.children[0].recording))


def defined(source, has_source=True):
    """The function `f` of this text."""
    file, names = f"<cell {hash(source)}{has_source}>", {"np": np, "random": random}
    if has_source:
        linecache.cache[file] = len(source), None, source.splitlines(True), file
    exec(compile(source, file, "exec"), names)
    return names["f"]


def deep_copies(function, *arguments):
    """(line, variables) at the call and after each line, found the slow, sure way."""
    seen, line = [], 1

    def trace(frame, event, argument):
        nonlocal line
        if frame.f_code is not function.__code__:
            return None
        if event == "call" or line > 1:
            seen.append((line, copy.deepcopy(dict(frame.f_locals))))
        line = frame.f_lineno
        return trace

    usual = sys.gettrace()
    sys.settrace(trace)
    try:
        return function(*arguments), seen
    finally:
        sys.settrace(usual)


def exactly(value):
    """Text that tells True from 1, and a tuple from a list."""
    if isinstance(value, dict):
        return {key: exactly(item) for key, item in value.items()}
    return repr(sorted(value) if isinstance(value, set) else value)


STATEMENTS = [
    "a[i][j] = {value}",
    "a[i - 3][j] += 1",
    "a[(i + j) % 3][i] = {value}",
    "a[i] = [j, j, j]",
    "a[i] = a[j]",
    "a[i], a[j] = a[j], a[i]",
    "j, a[j][0] = i, {value}",
    "row = a[j]",
    "row[i] = {value}",
    "row.reverse()",
    "dice.shuffle(a)",
    "dice.shuffle(row)",
    "b.append({value})",
    "b.append(row)",
    "b.insert(i, (i, row))",
    "b += [i, j]",
    "del b[i:j]",
    "b[:j] = [{value}]",
    "list.append(b, i)",
    "put(a, i, {value})",
    "d[i] = row",
    "d.pop(j, None)",
    "s.add({value})",
    "s ^= {{i}}",
    "q.appendleft(j)",
    "counts[i] += 1",
    "j = counts[j + 5] % 3",
    "n[i, j] = i + j",
    "n[j][i] += 1",
    "view[:] = i",
    "j = dice.randrange(3)",
]


def seeded_program(seed):
    dice = random.Random(seed)
    values = ["True", "1", "0", "False", "i + 0.5", "2**70"]
    lines = [
        dice.choice(STATEMENTS).format(value=dice.choice(values)) for _ in range(9)
    ]
    return "\n".join(
        [
            "def f(a, b, d, s, q, counts, n):",
            "    row, j, view = a[0], 1, n[1]",
            "    for i in range(3):",
            *(f"        {line}" for line in lines),
            "    return a, b",
            f"dice = random.Random({seed})",
            "def put(a, i, value): a[i][i] = value",
        ]
    )


@pytest.mark.parametrize("has_source", [True, False])
def test_every_step_agrees_with_deep_copies(has_source):
    def arguments():
        lists = [[5, 6, 7] for _row in range(3)]
        return lists, [], {}, set(), deque(), defaultdict(int), np.zeros((3, 3), int)

    for seed in range(60):
        source = seeded_program(seed)
        result, expected = deep_copies(defined(source), *arguments())
        shown = watch(defined(source, has_source), *arguments())
        assert repr(shown.result) == repr(result), source
        steps = [step for step in shown.steps if step.function == "f"]
        assert [step.line for step in steps] == [line for line, _ in expected], source
        for step, (line, variables) in zip(steps, expected, strict=True):
            assert exactly(step.variables) == exactly(variables), (line, source)


def test_the_whole_wins_array_is_recorded_and_can_be_read_backwards(any_platform):
    shown = watch(programs.wins_array, 15, 15, 5)
    assert np.array_equal(shown.result, wins_array(15, 5))
    writes = [s for s in shown.steps if (s.function, s.line) == ("wins_array", 13)]
    assert len(writes) == 572 * 5
    for number in 2859, 1000, 0:
        assert np.sum(writes[number].variables["wins"]) == number + 1
    # One item for each write, beside the array as it was made.
    changes = [change for step in recording_of(shown)["steps"] for change in step[3]]
    assert sum(len(added) for *_where, added in changes) < 2 * len(shown.steps)


def test_steps_are_the_same_on_every_python():
    f = defined(
        "def f(n):\n"
        "    grid = [[0] * n for row in range(n)]\n"
        "    total = sum(\n        len(row) for row in grid\n    )\n"
        "    while total: total -= 2\n"
        "    return total\n"
    )
    shown = watch(f, 2)
    assert [step.line for step in shown.steps if step.line != 6] == [1, 2, 3, 7]
    assert shown.steps[1].variables == {"n": 2, "grid": [[0, 0], [0, 0]]}


def test_break_and_continue_are_steps_of_their_own_kind():
    f = defined(
        "def f():\n"
        "    for n in range(3):\n"
        "        if n == 0:\n"
        "            continue\n"
        "        break\n"
        "    return n\n"
    )
    kinds = [step[2] for step in recording_of(watch(f))["steps"]]
    assert kinds[1:] == ["turn", "true", "continue", "turn", "false", "break", "return"]


def test_shared_rows_stay_shared_and_variables_are_copies():
    shown = watch(defined("def f():\n    b = [[0] * 2] * 2\n    b[0][1] = 1"))
    board = shown.steps[-1].variables["b"]
    assert board == [[0, 1], [0, 1]]
    assert board[0] is board[1]
    board.clear()
    assert shown.steps[-1].variables["b"]


def test_a_game_is_followed_through_moves_and_undoing():
    game = Game.from_stones("a1 b2", "a2 c3", size=3, connect=3)
    shown = watch(programs.alpha_beta, game)
    assert shown.result == programs.alpha_beta(game)
    after_play = next(step for step in shown.steps if step.line == 5).variables
    assert after_play["game"].moves == [after_play["move"]]
    assert str(shown.steps[-1].variables["game"]) == str(game)


def test_it_steps_into_my_functions_but_not_the_package():
    shown = watch(my.down_left_lines, 3, 3, 3)
    assert shown.result == [[(0, 2), (1, 1), (2, 0)]]
    mine = {"down_left_lines", "count_starts", "line_points"}
    assert {step.function for step in shown.steps} == mine


def test_an_error_stops_at_its_line(any_platform):
    f = defined(
        "def g(row):\n    return row[2]\n"
        "def f():\n    try:\n        1 / 0\n    except ZeroDivisionError:\n"
        "        return g([7])"
    )
    shown = watch(f)
    last = shown.steps[-1]
    assert (last.function, last.line, last.variables) == ("g", 2, {"row": [7]})
    assert shown.result is None
    assert "IndexError" in repr(shown)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("input()", "calls input()"),
        ("return f()", "keeps calling itself"),
        ("raise SystemExit", "end the whole program"),
    ],
)
def test_what_a_check_would_stop_is_stopped(any_platform, body, words):
    shown = watch(defined(f"def f():\n    {body}"))
    assert words in repr(shown)
    assert shown.steps[-1].line in (1, 2)


def test_an_endless_loop_shows_its_first_turns(any_platform, short_recordings):
    shown = watch(programs.never_moves, [[1]], 0, 0)
    assert shown.steps[-1].variables["count"] == 20
    assert "line 3 did not end" in repr(shown)
    assert "turn after turn: row, col." in repr(shown)


@pytest.mark.parametrize(
    ("loop", "stuck"),
    [
        ("while board[row][col] == color: row, col = 0, d_col", "row, col"),
        ("while step < color: col += 1", "step"),
        ("while color > 0: step += 1", "color"),
        ("while True:\n        if board[row][col] != color: break", "row, col"),
        ("while step < color: step -= 1", ""),
    ],
)
def test_only_the_variables_that_should_end_a_loop_are_named(
    short_recordings, loop, stuck
):
    source = f"def f(board, row, col, d_col, color):\n    step = 0\n    {loop}"
    words = repr(watch(defined(source), [[1, 1]], 0, 0, 1, 1))
    assert words.endswith(f"turn: {stuck}." if stuck else "closer to stopping?")


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True:\n        try:\n            grown.append(0)\n        except: pass",
    ],
)
def test_stubborn_loops_are_stopped_too(any_platform, short_recordings, loop):
    shown = watch(defined(f"def f(grown):\n    {loop}"), [])
    assert "did not end" in repr(shown)
    assert "stuck" not in repr(shown)


def test_a_long_call_still_gives_its_result(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_STEPS", 100)
    monkeypatch.setattr(recorder, "SECONDS_TO_FINISH", 60)
    shown = watch(programs.wins_array, 4, 4, 3)
    assert shown.result == programs.wins_array(4, 4, 3)
    assert len(shown.steps) == 100
    assert "Only the first 100 steps" in repr(shown)


def test_the_function_runs_once_and_its_objects_are_left_alone(any_platform, capsys):
    class Touchy:
        def __repr__(self):
            raise AssertionError

        __eq__ = __len__ = __iter__ = __repr__

    def f(things, numbers, table):
        print("once")
        things.reverse()
        if not things:
            return table[1][0]
        return next(numbers)

    numbers, table, tracer = iter([1, 2]), defaultdict(list), sys.gettrace()
    assert watch(f, [Touchy(), Touchy()], numbers, table).result == 1
    assert (list(numbers), table, capsys.readouterr().out) == ([2], {}, "once\n")
    assert sys.gettrace() is tracer


@pytest.mark.parametrize("ending", ["return 1", "return 1 / 0"])
def test_nothing_of_the_learners_is_kept(any_platform, ending):
    game, array = Game(), np.zeros(3)
    alive = [weakref.ref(game), weakref.ref(array)]
    shown = watch(defined(f"def f(a, b):\n    c = [a, b]\n    {ending}"), game, array)
    del game, array
    gc.collect()
    assert [each() for each in alive] == [None, None]
    assert shown.steps[-1].variables["b"].tolist() == [0, 0, 0]


def test_what_a_loop_throws_away_is_freed_as_it_goes():
    alive = weakref.WeakSet()

    def f():
        for _turn in range(200):
            game = Game(3, 3)
            alive.add(game)
        gc.collect()
        return len(alive)

    assert watch(f).result < 30


def test_odd_values_survive():
    def f():
        loop = [float("inf"), 10**5000, "\ud800", {1: {2}}, range(3)]
        loop.append(loop)

    shown = watch(f)
    loop = shown.steps[-1].variables["loop"]
    assert loop[:5] == [float("inf"), 10**5000, "\ud800", {1: {2}}, "range(0, 3)"]
    assert loop[5] is loop
    assert shown._repr_mimebundle_()[0]["text/html"].encode()


def test_the_still_picture_has_the_code_as_text_and_a_board():
    data, _about = watch(programs.wins_array, 3, 3, 3)._repr_mimebundle_()
    assert "if end_row &lt; rows" in data["text/html"]
    assert "(0,2)-(2,0)" in data["text/html"]
    assert data["text/plain"].startswith("Line 14, in wins_array\nrows = 3")


def test_the_still_picture_of_a_recursion_is_its_tree_of_calls():
    source = "def f(t):\n    return t if t in (0, 1) else f(t[0]) + f(t[1])"
    html = watch(defined(source), [[0, 1], [1, 1]])._repr_mimebundle_()[0]["text/html"]
    assert "f([[0, 1], [1, 1]]) → 3\n│ f([0, 1]) → 1\n│ │ f(0) → 0\n" in html
    assert "<svg" not in html and "<img" not in html


@pytest.mark.parametrize(("sign", "is_board"), [("=", True), ("+=", False)])
def test_the_still_picture_does_not_draw_counts_as_stones(sign, is_board):
    shown = watch(defined(f"def f(t):\n    t[0][1] {sign} 1"), [[0] * 3, [0] * 3])
    html = shown._repr_mimebundle_()[0]["text/html"]
    assert ("<svg" in html or "<img" in html) == is_board


def test_misuse_is_explained():
    with pytest.raises(GomokuError, match="the function itself"):
        watch(programs.make_board(3, 3))
    assert "missing 1 required" in repr(watch(programs.make_board, 3))
    set_language("zh")
    assert "没有" in repr(watch(len, []))


@pytest.mark.parametrize("direction", ["across", "down", "down_right", "down_left"])
def test_explore_loops_fills_that_directions_layers(direction):
    filled = np.array(explore_loops(direction, (4, 5), 3).result)
    first = {"across": 0, "down": 12, "down_right": 22, "down_left": 28}[direction]
    last = {"across": 12, "down": 22, "down_right": 28, "down_left": 34}[direction]
    assert np.array_equal(filled, wins_array((4, 5), 3)[:, :, first:last])
