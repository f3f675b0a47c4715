"""The learner edits my_gomoku.py, well and badly."""

import shutil
from pathlib import Path

import pytest

from gomoku_lesson import learner_folder, my
from gomoku_lesson.program import file

FIRST = "def count_starts(n, c):\n    return max(0, n - c + 1)"
SECOND = "def count_starts(n, c):\n    return len(range(n - c + 1))"
BOARD = "def make_board(rows, cols):\n    return [[EMPTY] * cols for _ in range(rows)]"


@pytest.fixture
def learner(learner):
    learner.keep("count_starts", FIRST)
    return learner


def test_additions_stay_wherever_they_are(learner):
    before = learner.text.split("\n")
    places = [n for n, line in enumerate(before) if not line and n > 5]
    for n in reversed([0, *places]):
        before.insert(n, f"# note {n}\ndef extra_{n}():\n    return {n}\n")
    learner.file.write_text("\n".join(before), "utf-8")
    learner.keep("count_starts", SECOND)
    learner.keep("make_board", BOARD)
    learner.run("my.show()")
    for n in [0, *places]:
        assert (
            learner.text.count(f"# note {n}\ndef extra_{n}():\n    return {n}\n") == 1
        )
    assert "max(0, n" not in learner.text


def test_an_edit_is_run_and_survives_the_same_answer_passing_again(learner):
    learner.edit("n - c + 1", "n - c + 100")
    assert learner.value("my.count_starts(5, 5)") == 100
    said = learner.answer("count_starts", FIRST)
    assert "You have edited count_starts" in said and "does not pass" in said
    learner.keep("make_board", BOARD)
    assert learner.value("my.count_starts(5, 5)") == 100


def test_a_new_version_sets_an_edited_one_aside(learner):
    learner.edit("n - c + 1)", "n - c + 100)  # mine")
    assert "still there, as comments" in learner.keep("count_starts", SECOND)
    learner.keep("make_board", BOARD)
    assert learner.text.count("#     return max(0, n - c + 100)  # mine") == 1
    assert learner.value("my.count_starts(5, 5)") == 1


def test_an_edited_stand_in_is_the_learners(learner):
    learner.run("my.show()")
    assert my.line_score.is_stand_in
    learner.edit("220", "999")
    assert learner.value("my.line_score(1, 0)") == 999
    assert learner.shown == ["Using your line_score."]


def test_their_names_are_not_taken_over(learner):
    additions = "def show_board(): return 'mine'\ndef a_row(): return 'mine'\n"
    learner.edit("def count_starts", f"{additions}\ndef count_starts")
    code = (
        "def a_row(n): return [0] * n\nmake_board = lambda r, c: [*map(a_row, [c] * r)]"
    )
    learner.keep("make_board", code)
    learner.run("my.show()")
    assert additions in learner.text
    assert "Your program played" in learner.terminal("7 7\n")


def test_an_old_helper_stays_while_their_code_uses_it(learner):
    learner.keep("count_starts", "ONE = 1\n" + FIRST.replace("1", "ONE"))
    learner.file.write_text(learner.text + "print(ONE + 41)\n", "utf-8")
    learner.keep("count_starts", SECOND)
    assert "42" in learner.terminal()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: "\n".join(x for x in text.split("\n") if x[:1] != "#").encode(),
        lambda text: text.replace("\n\n", "\n").rstrip().encode(),
    ],
    ids=["notepad", "no headings", "no blank lines"],
)
def test_a_file_as_people_save_it_goes_on_working(learner, saved):
    before = saved(learner.text)
    learner.file.write_bytes(before)
    assert "edited" not in learner.keep("count_starts", SECOND)
    after = learner.file.read_bytes()
    assert b"len(range(" in after and b"max(0" not in after
    assert after[:3] == before[:3]
    assert after.count(b"\r\n") == (after.count(b"\n") if b"\r" in before else 0)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (b"def oops(:", "line 1, `def oops(:`: SyntaxError"),
        (b"return 5", "line 1, `return 5`: SyntaxError"),
        (b"while True: pass", "line 1, `while True: pass`"),
        (b"name = input()", "line 1, `name = input()`"),
        (b"raise SystemExit", "line 1, `raise SystemExit`"),
        (b"print(nothing)", "line 1, `print(nothing)`: NameError"),
        ("\n# 我的棋盘".encode("gbk"), "line 2: save the file as UTF-8"),
        ("x = 1".encode("utf-16"), "line 1: save the file as UTF-8"),
        (b"# my_gomoku.py, format 2", "A newer version"),
    ],
)
def test_a_broken_file_is_left_alone_and_the_lessons_go_on(learner, line, told):
    good = learner.file.read_bytes()
    learner.file.write_bytes(line + b"\n" + good)
    assert told in learner.refused("make_board", BOARD)
    learner.restart()
    assert learner.value("my.count_starts(15, 5), my.make_board(1, 1)") == (11, [[0]])
    assert "Using your count_starts, and the course's make_board." in learner.shown[0]
    assert told in learner.shown[0]
    assert learner.file.read_bytes() == line + b"\n" + good
    learner.file.write_bytes(good)
    learner.keep("make_board", BOARD)


def test_a_lessons_cell_can_be_pasted_into_the_file(learner):
    pasted = "from gomoku_lesson import my\nSTARTS = my.count_starts(15, 5)\n"
    learner.file.write_text(learner.text + pasted, "utf-8")
    learner.keep("make_board", BOARD)
    assert pasted in learner.text


def test_a_save_during_the_merge_is_not_overwritten(learner):
    saving = (
        "import pathlib\n"
        "if '# ' + 'saved' not in (me := pathlib.Path(__file__)).read_text('utf-8'):\n"
        "    me.write_text(me.read_text('utf-8') + '# ' + 'saved\\n', 'utf-8')\n"
    )
    learner.file.write_text(learner.text.replace(FIRST, "") + saving, "utf-8")
    learner.run("my.count_starts(5, 5)")
    assert "# saved" in learner.text and FIRST in learner.text


def test_a_wrong_attempt_leaves_the_version_that_passed(learner):
    said = learner.value('check("count_starts", lambda n, c: n)').message
    assert "still in your program" in said
    assert my.count_starts(15, 5) == 11


def test_a_deleted_file_comes_back(learner):
    before = learner.text
    learner.file.unlink()
    learner.restart()
    learner.run("progress()")
    assert learner.text == before


def test_an_editor_that_saves_an_old_copy_loses_nothing(learner):
    old = learner.text
    learner.keep("count_starts", SECOND)
    learner.keep("make_board", BOARD)
    learner.file.write_text(old + "# late\n", "utf-8")
    learner.run("my.make_board(1, 1), my.count_starts(5, 5);")
    assert all(part in learner.text for part in (FIRST, BOARD, "# late"))
    assert "has an earlier count_starts" in learner.shown[0]
    learner.keep("count_starts", SECOND)
    learner.value("my.count_starts(5, 5)")
    assert learner.shown == ["Using your count_starts."]


def test_a_file_copied_to_a_new_folder_keeps_its_functions(
    learner, tmp_path, monkeypatch
):
    learner.run("my.show()")
    text = learner.text
    learner_folder.mark_folder(new := tmp_path / "new")
    monkeypatch.chdir(new)
    learner.file = new / "my_gomoku.py"
    learner.file.write_text(text, "utf-8")
    learner.restart()
    learner.keep("make_board", BOARD)
    assert FIRST in learner.text
    assert (my.count_starts.is_stand_in, my.is_win.is_stand_in) == (False, True)
    assert "Your program played" in learner.terminal("7 7\n")


def test_a_pass_that_cannot_be_written_gets_no_tick(learner, monkeypatch):
    def refuse(path, content):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as away:
        away.setattr(file, "write_over", refuse)
        assert "cannot be written" in learner.refused("make_board", BOARD)
    learner.keep("make_board", BOARD)


DAMAGE = [
    b"",
    b"null",
    b'{"format": 1, "value": 7}',
    b'{"format": 1, "value": ["x = ("]}',
]


@pytest.mark.parametrize("damage", [*DAMAGE, "deleted"])
def test_no_hidden_file_costs_a_line(learner, damage):
    learner.keep("make_board", BOARD)
    before, hidden = learner.text, learner.file.parent / learner_folder.HIDDEN
    for path in [*hidden.rglob("*.json"), hidden]:
        if damage == "deleted":
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        elif path.is_file():
            path.write_bytes(damage)
        learner.restart()
        assert learner.value("progress()").headline.startswith("2 of")
        assert learner.value("my.count_starts(15, 5)") == 11
        assert learner.shown == ["Using your count_starts."]
        assert learner.text == before
    learner.keep("count_starts", SECOND)
    assert BOARD in learner.text and "max(0, n - c + 1)" in learner.text  # as a comment


def test_a_folder_made_by_the_release_opens_whole(outside):
    made = Path(__file__).with_name("release_folder")
    shutil.copytree(made, outside.file.parent, dirs_exist_ok=True)
    outside.file.with_suffix(".txt").rename(outside.file)
    before = outside.text
    outside.restart()
    assert outside.value("progress()").headline.startswith("4 of")
    assert outside.value("my.make_board(1, 1), my.add_stone([4], [0])") == ([[0]], True)
    assert outside.value("my.my_player(Game())") == (0, 0)
    assert outside.shown[0].startswith("Using your my_player, and the course's")
    assert outside.text == before

    assert "✓ make_board" in repr(outside.value("my.show()"))
    after = iter(outside.text.split("\n"))
    assert all(line in after for line in before.split("\n") if line)  # and in order
    assert "play_in_window()" in outside.text

    assert "edited" not in outside.keep("make_board", BOARD)
    assert "a_row" not in outside.text and "make_board = " not in outside.text
    assert "as comments" in outside.keep("count_starts", SECOND)
    assert "# edited by hand" in outside.text and "def my_own" in outside.text
    assert "Your program played" in outside.terminal("7 7\n", packages=True)


def test_an_ending_of_their_own_stays_in_place_of_the_game(learner):
    learner.run("my.show()")
    ending = 'if __name__ == "__main__":\n    print("mine")\n'
    learner.file.write_text(learner.text.split("# ----- The game")[0] + ending, "utf-8")
    learner.keep("make_board", BOARD)
    learner.run("my.show()")
    assert learner.terminal() == "mine\n"
