import subprocess
import sys
from pathlib import Path

import pytest

from gomoku_lesson import learner_folder as lf


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(lf, "_memories", {})
    monkeypatch.chdir(tmp_path)
    return tmp_path


def restart():
    lf._memories.clear()


def test_an_unmarked_folder_is_never_written(folder):
    lf.set_guess("rows", [1, 2])
    lf.set_last_lesson(3)
    assert lf.get_guess("rows") == [1, 2]
    assert list(folder.iterdir()) == []


def test_facts_outlast_the_kernel(folder):
    lf.mark_folder(folder)
    lf.set_guess("../rows", 0)
    lf.set_guess("gone", "yes")
    lf.set_guess("gone", None)
    lf.set_last_lesson(3)
    restart()
    assert (lf.get_guess("../rows"), lf.get_guess("gone")) == (0, None)
    assert lf.last_lesson(folder) == 3


def test_the_folder_is_found_from_one_level_down_only(folder, monkeypatch):
    lf.mark_folder(folder)
    (folder / "a" / "b").mkdir(parents=True)
    monkeypatch.chdir("a")
    assert lf.find_folder() == folder
    monkeypatch.chdir("b")
    assert lf.find_folder() is None


def test_a_teachers_guesses_last_for_one_kernel(folder):
    lf.mark_folder(folder, solutions=True)
    lf.set_guess("rows", 1)
    assert lf.get_guess("rows") == 1
    restart()
    assert lf.get_guess("rows") is None


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"format":2,"value":1}'])
def test_a_damaged_file_costs_one_fact(folder, damage):
    lf.mark_folder(folder)
    lf.set_guess("a", 1)
    lf.set_guess("b", 2)
    next(folder.rglob("a.json")).write_bytes(damage)
    assert (lf.get_guess("a"), lf.get_guess("b")) == (None, 2)


def test_a_read_only_folder_costs_one_notice(folder, monkeypatch, capsys):
    def refuse(path, content):
        raise PermissionError(path)

    lf.mark_folder(folder)
    monkeypatch.setattr(lf, "write_over", refuse)
    lf.set_guess("a", 1)
    lf.set_guess("b", 2)
    assert (lf.get_guess("a"), lf.get_guess("b")) == (1, 2)
    assert capsys.readouterr().out.count("Nothing can be saved") == 1


def test_two_kernels_lose_nothing(folder):
    lf.mark_folder(folder)
    code = (
        f"import sys; sys.path.insert(0, {str(Path(lf.__file__).parents[1])!r})\n"
        "from gomoku_lesson.learner_folder import set_guess\n"
        "for n in range(30): set_guess(f'{sys.argv[1]}{n}', n); set_guess('both', n)"
    )
    kernels = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "ab"]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert all(lf.get_guess(f"{name}{n}") == n for name in "ab" for n in range(30))
    assert lf.get_guess("both") in range(30)
