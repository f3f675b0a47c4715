import ast
import errno
import os
from contextlib import nullcontext
from itertools import count
from pathlib import Path

import pytest

from gomoku_lesson import GomokuError, saving
from gomoku_lesson.saving import free_path, write_new, write_numbered, write_over


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def failing(number):
    def fail(*args):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.fixture(params=["links", "memory stick", "browser"])
def folder(request, tmp_path, monkeypatch):
    if request.param == "memory stick":
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    elif request.param == "browser":
        monkeypatch.delattr(os, "link")
    return tmp_path


def test_only_write_over_replaces_a_file(folder):
    path = folder / "a.sgf"
    assert free_path(path) == path
    write_new(path, b"1")
    with pytest.raises(FileExistsError):
        write_new(path, b"lost")
    assert write_numbered(path, b"2") == folder / "a-2.sgf"
    assert write_numbered(path, b"3") == folder / "a-3.sgf"
    assert contents(folder) == {"a.sgf": b"1", "a-2.sgf": b"2", "a-3.sgf": b"3"}
    write_over(path, b"new")
    assert contents(folder) == {"a.sgf": b"new", "a-2.sgf": b"2", "a-3.sgf": b"3"}


def test_a_name_taken_at_the_last_moment_is_left_alone(folder, monkeypatch):
    def free_but_too_late(wanted):
        path = free_path(wanted)
        if path == wanted:
            path.write_bytes(b"theirs")
        return path

    monkeypatch.setattr(saving, "free_path", free_but_too_late)
    write_numbered(folder / "a.sgf", b"mine")
    assert contents(folder) == {"a.sgf": b"theirs", "a-2.sgf": b"mine"}


@pytest.mark.parametrize("write", [write_new, write_numbered, write_over])
def test_a_full_disk_changes_nothing(write, tmp_path, monkeypatch):
    (tmp_path / "old").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    for name in ("old", "new"):
        with pytest.raises(OSError, match="No space") as error:
            write(tmp_path / name, b"new")
        assert error.value.filename.endswith(name)
    assert contents(tmp_path) == {"old": b"old"}


@pytest.mark.parametrize(("refusals", "left"), [(2, b"new"), (99, b"old")])
def test_a_file_that_windows_locks_is_waited_for_briefly(
    tmp_path, monkeypatch, refusals, left
):
    replace, tries = Path.replace, count()

    def locked_at_first(draft, path):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", locked_at_first)
    (tmp_path / "a").write_bytes(b"old")
    with pytest.raises(PermissionError) if left == b"old" else nullcontext():
        write_over(tmp_path / "a", b"new")
    assert contents(tmp_path) == {"a": left}


def test_a_folder_that_refuses_files_is_asked_once(tmp_path, monkeypatch):
    saving.make_writable_folder(tmp_path / "new" / "folder")
    assert contents(tmp_path / "new" / "folder") == {}
    refusals = []

    def refuse(*args, **options):
        refusals.append(args)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(GomokuError, match=r"Nothing can be saved.*Permission denied"):
        saving.make_writable_folder(tmp_path)
    assert len(refusals) == 1


def test_tempfile_is_never_sent_to_a_users_folder():
    """On Windows it would hang there, if the folder could not be written."""
    makers = ("mkstemp", "mkdtemp", "TemporaryFile", "TemporaryDirectory")
    for path in Path(saving.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if "tempfile" in source else ():
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(makers):
                assert "dir" not in [each.arg for each in node.keywords], path


@pytest.mark.skipif(os.name == "nt", reason="a file has its folder's permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_permissions(tmp_path, mode):
    (path := tmp_path / "marks.csv").write_bytes(b"old")
    path.chmod(mode)
    write_over(path, b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", mode)
