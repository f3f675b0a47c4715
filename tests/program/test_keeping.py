"""Whatever an answer needs goes with it. `keep` fails unless it passes in the file."""

import pytest

from gomoku_lesson import my, set_language

WAYS = {
    "default and import": """
        from itertools import repeat as many
        NOTHING = 0
        def make_board(rows, cols, fill=NOTHING):
            return [list(many(fill, cols)) for _ in range(rows)]""",
    "lambdas": """
        a_row = lambda n: [gl.EMPTY] * n
        make_board = lambda rows, cols: [a_row(cols) for _ in range(rows)]""",
    "decorator and recursion": """
        def twice(f):
            @functools.wraps(f)
            def inner(*a): return f(*a) and f(*a)
            return inner
        @twice
        def a_row(n): return [EMPTY] * n
        def make_board(rows, cols):
            return [a_row(cols), *make_board(rows - 1, cols)] if rows else []""",
    "class": """
        class Maker:
            cell = EMPTY
            def __call__(self, rows, cols):
                return [[self.cell] * cols for _ in range(rows)]
        make_board = Maker()""",
    "closure and partial": """
        def maker(cell):
            return lambda extra, rows, cols: [[cell] * cols for _ in range(rows)]
        make_board = functools.partial(maker(EMPTY), None)""",
    "table filled in a loop": """
        ROWS = {}
        for n in range(40):
            ROWS[n] = (EMPTY,) * n
        def make_board(rows, cols): return [list(ROWS[cols]) for _ in range(rows)]""",
    "comprehension, f-string and global": """
        n = input
        ROWS = {f"{n}": (EMPTY,) * n for n in range(40)}
        len = calls = 0
        def make_board(rows, cols):
            global calls
            calls += 1
            return [list(ROWS[f"{cols + len}"]) for _ in range(rows)]""",
    "another name": """
        def attempt(rows, cols): return [[EMPTY] * cols for _ in range(rows)]
        make_board = attempt""",
    "value from the package": """
        BLANK = int(Game().board[0][0])
        def make_board(rows, cols): return [[BLANK] * cols for _ in range(rows)]""",
    "star import and a builtin's name": """
        from math import *
        max = floor(0.5)
        def make_board(rows, cols): return [[max] * cols for _ in range(rows)]""",
    "tuple of rows": """
        def make_board(r, c): return tuple([EMPTY] * c for _ in range(r))""",
}
BOARD = "def make_board(rows, cols):\n    return [a_row(cols) for _ in range(rows)]"


@pytest.mark.parametrize("way", WAYS)
def test_an_answer_stands_by_itself(learner, way):
    learner.keep("make_board", WAYS[way])
    assert learner.terminal().count("[0, 0, 0, 0, 0]") == 3


def test_helpers_come_from_any_cell_with_their_comments(learner):
    learner.run("def a_row(n): return 'old'\nunused = 1")
    learner.run(
        "# 一行\n\ndef a_row(n):\n    return [EMPTY] * n  # fresh\n    # the end"
    )
    with pytest.raises(ZeroDivisionError):
        learner.run("1 / 0\ndef a_row(n): return 'never made'")
    learner.keep("make_board", BOARD)
    assert all(
        comment in learner.text for comment in ("# 一行", "# fresh", "# the end")
    )
    assert not any(
        word in learner.text for word in ("'old'", "unused", "never", "numpy")
    )


def test_a_table_changed_in_another_cell_is_kept_as_it_is_now(learner):
    learner.run("W = [0, 220]")
    learner.run("W.extend([420, 2100, 20000])")
    learner.keep("line_score", "def line_score(a, b): return 0 if b else W[a]")
    assert "W = [0, 220, 420, 2100, 20000]" in learner.text


def test_a_lambda_inside_the_call_is_kept(learner):
    learner.run('check("count_starts", lambda n, connect: max(0, n - connect + 1))')
    assert "count_starts = lambda n, connect: max(0," in learner.text


def test_two_answers_helpers_of_one_name_do_not_meet(learner):
    code = "STEP = {}\ndef helper(n): return n + STEP\ndef {}"
    starts = "count_starts(n, c): return max(0, helper(n - c))"
    point = "button_to_point(i, cols): return divmod(helper(i), cols)"
    learner.keep("button_to_point", code.format(0, point))
    learner.keep("count_starts", code.format(1, starts))
    learner.restart()
    assert (my.count_starts(15, 5), my.button_to_point(7, 5)) == (11, (1, 2))
    assert learner.text.index("your count_starts") < learner.text.index(
        "your button_to"
    )


def test_a_skipped_piece_appears_only_while_it_is_needed(learner):
    learner.keep(
        "lines_at",
        """
        def lines_at(col, cols, connect):
            count_starts = my.count_starts(cols, connect)
            return sum(s <= col < s + connect for s in range(count_starts))""",
    )
    assert "the course's count_starts" in learner.text
    assert "my." not in learner.text and "make_board(rows" not in learner.text
    assert learner.value("my.lines_at(7, 15, 5)") == 5
    assert learner.shown == ["Using your lines_at, and the course's count_starts."]
    learner.keep("count_starts", "def count_starts(n, c): return max(0, n - c + 1)")
    assert "the course's" not in learner.text
    assert learner.text.count("def count_starts") == 1


def test_an_earlier_answer_called_by_its_bare_name_is_not_copied(learner):
    learner.keep("count_starts", "def count_starts(n, c): return max(0, n - c + 1)")
    code = """
        def lines_at(col, cols, connect):
            starts = range(count_starts(cols, connect))
            return sum(s <= col < s + connect for s in starts)"""
    learner.keep("lines_at", code)
    assert learner.text.count("def count_starts") == 1


def test_an_answer_for_lists_can_serve_one_for_arrays(learner):
    learner.keep(
        "five_in_list",
        "def five_in_list(cells, color):\n"
        "    return any(cells[n : n + 5] == [color] * 5 for n in range(len(cells)))",
    )
    learner.keep(
        "is_win",
        """
        def is_win(board, row, col, color):
            if board[row, col] != color:
                return None
            flipped = board.shape[1] - 1 - col
            for cells, at in [
                (board[row], col),
                (board[:, col], row),
                (board.diagonal(col - row), min(row, col)),
                (board[:, ::-1].diagonal(flipped - row), min(row, flipped)),
            ]:
                if my.five_in_list(cells[max(0, at - 4) : at + 5], color):
                    return True""",
    )
    assert my.is_win([[1] * 5], 0, 0, 1) is True
    assert my.is_win([[1] * 5], 0, 0, 2) is False


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("def a_row(n): return [Game(5).board.tolist()[0][0]] * n", "package (Game)"),
        ("exec('def a_row(n): return [0] * n')", "made a_row cannot be found"),
        ("Z = 0\ndef a_row(n): return [globals()['Z']] * n", "KeyError: 'Z'"),
    ],
)
def test_what_cannot_be_kept_gets_no_tick(learner, code, reason):
    said = learner.refused("make_board", f"{code}\n{BOARD}")
    assert reason in said and "the course's stands in" in said
    assert my.make_board.is_stand_in
    assert not learner.file.exists()
    assert learner.value("progress()").headline.startswith("0 of")
    learner.keep("make_board", WAYS["lambdas"])
    before = learner.text
    assert "your earlier make_board" in learner.refused(
        "make_board", f"{code}\n{BOARD}"
    )
    assert learner.text == before


def test_the_file_is_in_the_learners_language(learner):
    set_language("zh")
    learner.answer("make_board", WAYS["lambdas"])
    assert "第 1 课：你的 make_board" in learner.text
    assert "你写好了" in learner.terminal()
