import json
import os
import struct
import sys
import zipfile
import zlib

import nbformat
import pytest

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.marking import handins
from gomoku_lesson.classroom.marking.cells import read_contents
from gomoku_lesson.classroom.marking.handins import collect
from gomoku_lesson.classroom.marking.marks import worth_marking
from gomoku_lesson.classroom.marking.syllabus import Syllabus
from gomoku_lesson.learner_folder import HIDDEN, KEPT_GAMES, PROGRAM
from tests.classroom.helpers import RIGHT_BOARD, RIGHT_WIN, notebook_text, write


@pytest.fixture(scope="module")
def syllabus():
    return Syllabus()


LAYOUTS = {
    "a folder each": {"Ann/01_board.ipynb": "Ann", "张伟/作业.ipynb": "张伟"},
    "flat": {
        "Ann_01_board (1).ipynb": "Ann",
        "01_board-李娜.IPYNB": "李娜",
        "Bo.ipynb.txt": "Bo",
    },
    "no ending": {"Ann": "Ann", "Bo.json": "Bo"},
    "the whole course": {
        "Ann/gomoku-lessons/01_board.ipynb": "Ann",
        "Bo/x/y/a.ipynb": "Bo",
    },
    "newer lessons beside the old": {
        "Ann/01_board.ipynb": "Ann",
        "Ann/01_board-new.ipynb": "Ann",
        "Ann/01_board-new-2.ipynb": "Ann",
        "Bo_01_board-new.ipynb": "Bo",
        "Cy New.ipynb": "Cy New",
    },
    "by lesson": {"01_board/Ann.ipynb": "Ann", "01_board/Bo.ipynb": "Bo"},
    "by class": {"7A/Ann/a.ipynb": "7A/Ann", "7A/Bo/a.ipynb": "7A/Bo"},
    "flat by class": {f"7A/{name}.ipynb": f"7A/{name}" for name in ("Ann", "Bo", "Cy")},
    "moodle": {"Ann Lee_71_assignsubmission_file_/a.ipynb": "Ann Lee_71"},
    "backups": {
        "Ann/a.ipynb": "Ann",
        "Ann/.ipynb_checkpoints/a-checkpoint.ipynb": None,
        "Ann/._a.ipynb": None,
        "Bo.ipynb": "Bo",
        "Bo-checkpoint.ipynb": None,
        ".ipynb_checkpoints/old-checkpoint.ipynb": None,
        "__MACOSX/Ann/a.ipynb": None,
        "Cy/.ipynb_checkpoints/a-checkpoint.ipynb": "Cy",
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_learners_are_found_however_files_are_laid_out(tmp_path, syllabus, layout):
    for name in LAYOUTS[layout]:
        write(tmp_path / name, RIGHT_BOARD)
    found = collect(tmp_path, syllabus)[0]
    expected = {name: learner for name, learner in LAYOUTS[layout].items() if learner}
    assert {str(each.place): each.learner for each in found} == expected
    assert {each.lesson.name for each in found} == {"01_board"}


def test_a_zip_file_is_read_without_unpacking(tmp_path, syllabus):
    with zipfile.ZipFile(tmp_path / "王芳.zip", "w") as archive:
        archive.writestr("王芳/第一课.ipynb", notebook_text(RIGHT_BOARD))
        archive.writestr("__MACOSX/王芳/._第一课.ipynb", "junk")
    [found] = collect(tmp_path, syllabus)[0]
    assert (found.learner, found.lesson.name) == ("王芳", "01_board")
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])  # macOS, and Chinese Windows
def test_names_in_a_zip_file_that_declares_no_encoding(tmp_path, syllabus, encoding):
    path, name = tmp_path / "class.zip", "王芳".encode(encoding)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("?" * len(name) + "/a.ipynb", notebook_text(RIGHT_BOARD))
        archive.writestr("Bo/a.ipynb", notebook_text(RIGHT_BOARD))
    path.write_bytes(path.read_bytes().replace(b"?" * len(name), name))
    learners = {found.learner for found in collect(tmp_path, syllabus)[0]}
    assert learners == {"class/王芳", "class/Bo"}


def test_a_zip_file_that_gives_a_name_in_both_gbk_and_unicode(tmp_path, syllabus):
    """WinRAR writes this, and zipfile takes the second name from Python 3.12."""
    name = "王芳/a.ipynb"
    member = zipfile.ZipInfo("????/a.ipynb")
    both = struct.pack("<BL", 1, zlib.crc32(name.encode("gbk"))) + name.encode()
    member.extra = struct.pack("<HH", 0x7075, len(both)) + both
    with zipfile.ZipFile(path := tmp_path / "王芳.zip", "w") as archive:
        archive.writestr(member, notebook_text(RIGHT_BOARD))
    path.write_bytes(path.read_bytes().replace(b"????", "王芳".encode("gbk")))
    [found] = collect(tmp_path, syllabus)[0]
    assert (found.learner, found.lesson.name) == ("王芳", "01_board")


def test_a_zip_file_with_unreadable_names_costs_only_its_learner(tmp_path, syllabus):
    write(tmp_path / "Bo/a.ipynb", RIGHT_BOARD)
    with zipfile.ZipFile(path := tmp_path / "Ann.zip", "w") as archive:
        archive.writestr("王芳.ipynb", notebook_text(RIGHT_BOARD))
    said_to_be_utf_8 = path.read_bytes()
    path.write_bytes(said_to_be_utf_8.replace("王芳".encode(), "王芳芳".encode("gbk")))
    problems = {each.learner: each.problem for each in collect(tmp_path, syllabus)[0]}
    assert "cannot be opened" in problems["Ann"] and problems["Bo"] == ""


@pytest.mark.skipif(
    sys.platform != "linux", reason="needs links and names that are not UTF-8"
)
def test_odd_files_on_linux(tmp_path, syllabus):
    original = write(
        tmp_path / os.fsdecode("张伟".encode("gbk")) / "a.ipynb", RIGHT_BOARD
    )
    (tmp_path / "Bo").mkdir()
    (tmp_path / "Bo/a.ipynb").symlink_to(original)
    os.mkfifo(tmp_path / "Bo/pipe.ipynb")
    problems = {each.learner: each.problem for each in collect(tmp_path, syllabus)[0]}
    assert problems == {
        "张伟": "",
        "Bo": "This is a link to a file, not the file itself.",
    }


def test_whatever_cannot_be_marked_has_its_reason(tmp_path, syllabus, monkeypatch):
    monkeypatch.setattr(handins, "MAX_MEGABYTES", 1)
    (tmp_path / "nothing").mkdir()
    write(tmp_path / "other.ipynb", "print('hello')")
    files = {
        "empty.ipynb": b"",
        "binary.ipynb": bytes(range(256)),
        "deep.ipynb": b"[" * 10**5,
    }
    files |= {"huge.ipynb": b" " * 2**21, "broken.zip": b"PK", "essay.pdf": b"%PDF"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    found, other_files = collect(tmp_path, syllabus)
    problems = {each.learner: each.problem for each in found}
    expected = {
        "nothing": "No notebook",
        "other": "not one of the lessons",
        "empty": "is empty",
    }
    expected |= {
        "binary": "not a notebook",
        "deep": "not a notebook",
        "huge": "larger than 1 MB",
    }
    expected |= {"broken": "cannot be opened"}
    assert problems.keys() == expected.keys()
    assert all(words in problems[name] for name, words in expected.items())
    assert other_files == ["essay.pdf"]


@pytest.mark.parametrize("inside", ["", "Ann"])
def test_what_the_course_keeps_in_a_folder_is_no_hand_in(tmp_path, syllabus, inside):
    folder = tmp_path / inside
    write(folder / "01_board.ipynb", RIGHT_BOARD)
    write(folder / HIDDEN / "copy.ipynb", RIGHT_BOARD)
    (folder / PROGRAM).write_text(RIGHT_BOARD)
    (folder / KEPT_GAMES).mkdir()
    (folder / KEPT_GAMES / "game.sgf").write_text("(;GM[4])")
    [found], _other_files = collect(tmp_path, syllabus)
    assert found.path == folder / "01_board.ipynb"


def test_choosing_one_lesson_still_lists_everyone(tmp_path, syllabus):
    write(tmp_path / "Ann/a.ipynb", RIGHT_BOARD)
    write(tmp_path / "Ann/b.ipynb", RIGHT_WIN)
    write(tmp_path / "Bo/b.ipynb", RIGHT_WIN)
    ann, bo = worth_marking(collect(tmp_path, syllabus)[0], syllabus.choose("1"))
    assert (str(ann.place), ann.problem) == ("Ann/a.ipynb", "")
    assert bo.learner == "Bo" and "not handed in" in bo.problem


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_notebook_saved_by_a_text_editor_has_the_same_code(encoding):
    source = "# 这是我的作业，先建立棋盘\n" + RIGHT_BOARD
    contents = read_contents(
        notebook_text(source).replace("\n", "\r\n").encode(encoding)
    )
    (cell,) = contents.cells
    assert cell.source.partition("\n")[2] == RIGHT_BOARD and not contents.damaged


@pytest.mark.parametrize("source_as_lines", [True, False])
def test_a_file_cut_anywhere_keeps_every_whole_cell_and_invents_nothing(
    source_as_lines,
):
    sources = [
        'a = "\\"cell_type\\": \\"code\\""  # 棋',
        RIGHT_BOARD,
        'b = {"source": ["c"]}',
    ]
    text = notebook_text(*sources)
    if not source_as_lines:
        text = json.dumps(nbformat.reads(text, as_version=4))
    data, whole_so_far = text.encode(), 0
    for length in range(len(data)):
        try:
            contents = read_contents(data[:length])
        except ClassroomError:
            assert whole_so_far == 0
            continue
        assert contents.damaged
        assert all(
            sources[cell.number - 1].startswith(cell.source) for cell in contents.cells
        )
        whole = sum(cell.source in sources for cell in contents.cells)
        assert whole >= whole_so_far
        whole_so_far = whole
    assert whole_so_far == 3


@pytest.mark.parametrize("damage", [b"<<<<<<< HEAD\n", b"\0" * 50, b'"\x81\xff\\q'])
def test_damage_to_one_cell_leaves_its_first_lines_and_the_other_cells(damage):
    data = notebook_text("a = 1\nb = 2", RIGHT_BOARD).encode()
    contents = read_contents(data.replace(b'"b = 2"', damage))
    assert [cell.source for cell in contents.cells] == ["a = 1\n", RIGHT_BOARD]
    assert contents.damaged
