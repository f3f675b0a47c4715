import pytest

from gomoku_lesson.classroom.intake import listing
from gomoku_lesson.classroom.marking.marks import worth_marking
from gomoku_lesson.learner_folder import HIDDEN, KEPT_GAMES, PROGRAM
from tests.classroom.helpers import notebook_text
from tests.classroom.intake.downloads import BOARD, WINS, opened, save, syllabus, zipped


def test_whatever_cannot_be_marked_has_a_row_with_its_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "MAX_NOTEBOOK_MEGABYTES", 1)
    cases = {
        "nothing/": (b"", "No notebook"),
        "other.ipynb": (notebook_text("print(1)").encode(), "not one of the lessons"),
        "empty.ipynb": (b"", "is empty"),
        "binary.ipynb": (bytes(range(256)), "not a notebook"),
        "deep.ipynb": (b"[" * 10**5, "not a notebook"),
        "huge.ipynb": (b" " * 2**21, "larger than 1 MB"),
        "broken.zip": (b"PK", "cannot be opened"),
        "Di.pdf": (b"%PDF", "No notebook"),
        "Ed.rar": (b"Rar!", "Only zip files"),
        "Flo/01_board.7z": (b"7z", "Only zip files"),
        "Gus/Screenshot 2026-03-02 at 10.11.12.png": (b"PNG", "No notebook"),
        "Hal/.DS_Store": (b"", "No notebook"),
        "Ida/answers.py": (b"", "It is not a lesson"),
        "Jo.zip": (zipped({}), "nothing in it"),
    }
    save(tmp_path, {name: data for name, (data, _words) in cases.items()})
    with opened(tmp_path) as (_download, rows):
        problems = {each.learner: each.problem for each in rows}
    expected = {k.split("/")[0].split(".")[0]: v for k, (_data, v) in cases.items()}
    assert problems.keys() == expected.keys()
    assert all(words in problems[name] for name, words in expected.items())


@pytest.mark.parametrize("inside", ["", "Ann/", "Ann/gomoku-lessons/"])
def test_what_the_course_keeps_in_a_folder_is_no_hand_in(tmp_path, inside):
    files = {
        "01_board.ipynb": BOARD,
        f"{HIDDEN}/copy.ipynb": BOARD,
        PROGRAM: b"def my_player(game): ...",
        f"{KEPT_GAMES}/game.sgf": b"(;GM[4])",
        "games/tokyo.psq": b"",
    }
    save(tmp_path, {inside + name: data for name, data in files.items()})
    with opened(tmp_path) as (download, [row]):
        assert str(row.place) == inside + "01_board.ipynb" and not row.doubts
        assert [file.routine for file in download.left_out] == [True] * 4


def test_earlier_results_in_the_folder_are_nobodys(tmp_path):
    results = [
        "marks.csv",
        "out/gradebook.csv",
        "out/class.html",
        "out/feedback/Bo.html",
    ]
    save(tmp_path, {"Ann.ipynb": BOARD} | dict.fromkeys(results, b"x"))
    with opened(tmp_path) as (download, rows):
        assert [row.learner for row in rows] == ["Ann"]
        assert len(download.left_out) == len(results)


@pytest.mark.parametrize(
    ("notebook", "helper", "strangers"),
    [
        ("Ann/a.ipynb", "Ann/shapes.py", "Bo/shapes.py"),
        ("leeann_31_901_a.ipynb", "leeann_31_902_shapes-1.py", "bo_32_903_shapes.py"),
        (
            "Ann_7_assignsubmission_file_a.ipynb",
            "Ann_7_assignsubmission_file_shapes.py",
            "Bo_8_assignsubmission_file_shapes.py",
        ),
        (
            "L1_ann_attempt_2026-03-02-10-11-12_a.ipynb",
            "L1_ann_attempt_2026-03-02-10-11-12_shapes.py",
            "L1_bo_attempt_2026-03-02-10-11-12_shapes.py",
        ),
        ("Ann - a.ipynb", "Ann - shapes.py", "Bo - shapes.py"),
    ],
)
def test_helpers_come_out_of_zips_under_their_own_names(
    tmp_path, notebook, helper, strangers
):
    files = {notebook: BOARD, helper: b"MINE = 1", strangers: b"THEIRS = 1"}
    save(tmp_path, {"all.zip": zipped(files)})
    with opened(tmp_path / "all.zip") as (_download, rows):
        [[(name, path)]] = [row.files().items() for row in rows if not row.problem]
        assert (name, path.read_bytes()) == ("shapes.py", b"MINE = 1")


def test_choosing_one_lesson_still_lists_everyone_and_every_file(tmp_path):
    save(tmp_path, {"Ann/a.ipynb": BOARD, "Ann/b.ipynb": WINS, "Bo/b.ipynb": WINS})
    with opened(tmp_path) as (download, rows):
        ann, bo = worth_marking(rows, *syllabus().choose("1"))
    assert (str(ann.place), ann.problem) == ("Ann/a.ipynb", "")
    assert bo.learner == "Bo" and "not handed in" in bo.problem
    assert "Ann/b.ipynb and 1 more: Its lesson is not being" in download.remarks()[0]


@pytest.mark.parametrize(("third", "lesson"), [(BOARD, "01_board"), (WINS, None)])
def test_a_picture_stands_for_the_lesson_that_the_others_sent(tmp_path, third, lesson):
    files = {"Ann.ipynb": BOARD, "Bo.ipynb": BOARD, "Cy.ipynb": third, "Di.png": b""}
    with opened(save(tmp_path, files)) as (_download, [*_others, row]):
        assert (row.learner, row.lesson and row.lesson.name) == ("Di", lesson)
