"""Each layout maps a file to its learner. A "?" says that the teacher is warned."""

import pytest

from tests.classroom.intake.downloads import (
    BOARD,
    WINS,
    doubted,
    found,
    opened,
    owners,
    save,
    zipped,
)

FILE, TEXT = "assignsubmission_file", "assignsubmission_onlinetext"
FIRST, SECOND = "attempt_2026-03-02-09-10-11", "attempt_2026-03-04-18-00-59"
LAYOUTS = {
    "a folder each": {"Ann/01_board.ipynb": "Ann", "张伟/作业.ipynb": "张伟"},
    "flat": {
        "Ann_01_board.ipynb": "Ann",
        "Ann final.ipynb": "Ann",
        "Tim Weeks_01_board (1).ipynb": "Tim Weeks",
        "Ann screenshot.png": "Ann",
        "01_board-李娜.IPYNB": "李娜",
        "王芳的第一课作业.ipynb": "王芳",
        "Bo.ipynb.txt": "Bo",
        "Cy.pdf": "Cy",
        "essay.pdf": None,
    },
    "numbers": {"007.ipynb": "007", "12.ipynb": "12", "3/01_board.ipynb": "3"},
    "numbered names": {f"student {n}.ipynb": f"student {n}" for n in (1, 2, 3)},
    "no ending": {"Ann": "Ann", "Bo.json": "Bo", "Cy.md": "Cy"},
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
    "versions": {
        "Ann/old/01_board.ipynb": "Ann",
        "Ann/new/01_board.ipynb": "Ann",
        "Cy/try 2.ipynb": "Cy",
        "Cy/Cy Lee.ipynb": "Cy",
        "Bo/monday.ipynb": "Bo?",
        "Bo/friday.ipynb": "Bo?",
    },
    "by lesson": {"01_board/Ann.ipynb": "Ann", "01_board/Bo.ipynb": "Bo"},
    "by lesson, in words": {
        "Lesson 1/Ann.ipynb": "Ann",
        "Lesson 1/Bo.ipynb": "Bo",
        "Lesson 1/Cy.png": "Cy",
        "第2课/Ann/wins.ipynb": "Ann",
    },
    "by any title": {
        "Grids/Ann.ipynb": "Ann",
        "Grids/Bo.ipynb": "Bo",
        "Streaks/Ann/wins.ipynb": "Ann",
        "Streaks/Bo/wins.ipynb": "Bo",
    },
    "by any title, one of them with a single hand-in": {
        "Grids/Ann.ipynb": "Ann",
        "Grids/Bo.ipynb": "Bo",
        "Lesson 2 - Who has won/Ann/wins.ipynb": "Ann",
    },
    "by learner, then by any title": {
        f"{name}/{title}/{file}.ipynb": name
        for name in ("Ann", "Carlo")
        for title, file in [("Grids", "a"), ("Streaks", "wins")]
    },
    "one folder that holds the class": {
        "Autumn/Ann/a.ipynb": "Ann",
        "Autumn/Bo/a.ipynb": "Bo",
        "Autumn/Cy/a.pdf": "Cy",
    },
    "a class, two folders down": {
        f"Autumn/Grids/{name}.ipynb": name for name in ("Ann", "Bo", "Cy", "Di")
    },
    "saved games and data name nobody": {
        "Ann/01_board.ipynb": "Ann",
        "Ann/Bo Li.psq": "Ann",
        "Ann/Tokyo final.txt": "Ann",
        "Ann/Cy beats Di.png": "Ann",
    },
    "one learner": dict.fromkeys(["Ann/a.ipynb", "Ann/images/1.png"], "Ann"),
    "by the lesson's number": {"1/Ann.ipynb": "Ann", "1/Bo.ipynb": "Bo"}
    | {"2/Ann/wins.ipynb": "Ann"},
    "by seat": {
        "Lesson 1/01.ipynb": "01",
        "Lesson 1/02.ipynb": "02",
        "Lesson 2/01/wins.ipynb": "01",
    },
    "namesakes, or sent twice": {"Ann.ipynb": "Ann?", "Ann (1).ipynb": "Ann (1)?"},
    "by class": {
        "7A/Ann/a.ipynb": "7A/Ann?",
        "7A/Bo/a.ipynb": "7A/Bo",
        "7B/Ann/a.ipynb": "7B/Ann?",
    },
    "flat by class": {f"7A/{name}.ipynb": f"7A/{name}" for name in ("Ann", "Bo", "Cy")},
    "a shared folder among learners' own": {"Di/a.ipynb": "Di"}
    | {f"tardy/{name}.ipynb": name for name in ("Ann", "Bo", "Cy", "Ed")},
    "spellings": {
        "bo_li_board.ipynb": "Bo Li wins",
        "Bo Li wins.ipynb": "Bo Li wins",
        "Ann.ipynb": "Ann",
        "Ann Lee/wins.ipynb": "Ann Lee",
    },
    "backups": {
        "Ann/a.ipynb": "Ann",
        "Ann/.ipynb_checkpoints/a-checkpoint.ipynb": "Ann",
        "Bo.ipynb": "Bo",
        "Bo-checkpoint.ipynb": "Bo",
        "Cy/.ipynb_checkpoints/a-checkpoint.ipynb": "Cy",
        ".ipynb_checkpoints/Di-checkpoint.ipynb": "Di",
        ".ipynb_checkpoints/old-checkpoint.ipynb": None,
        "__MACOSX/Ed/a.ipynb": None,
    },
    "moodle folders": {
        f"Ann Lee_71_{FILE}_/a.ipynb": "Ann Lee_71",
        f"Ann Lee_71_{TEXT}_/onlinetext.html": "Ann Lee_71",
        f"伟 张_72_{FILE}/work/Bo.ipynb": "伟 张_72",
        f"Cy O'Neil_73_{TEXT}/onlinetext.html": "Cy O'Neil_73",
    },
    "moodle flat": {
        f"Ann Lee_71_{FILE}_01_board.ipynb": "Ann Lee_71",
        f"Ann Lee_71_{FILE}_wins.ipynb": "Ann Lee_71",
        f"Ann Lee_71_{TEXT}_onlinetext.html": "Ann Lee_71",
        f"Bo Li_72__{FILE}_a.ipynb": "Bo Li_72",
    },
    "moodle namesakes": {
        f"Ann Lee_71_{FILE}/a.ipynb": "Ann Lee_71?",
        f"Ann Lee_72_{FILE}/a.pdf": "Ann Lee_72?",
    },
    "moodle blind": {
        f"Participant_71_{FILE}/a.ipynb": "Participant_71",
        f"Participant_72_{FILE}/wins.ipynb": "Participant_72",
    },
    "moodle groups": {
        f"one/Ann Lee_5_{FILE}_/a.ipynb": "Ann Lee",
        f"one/Mary-Jo Fox_6_{FILE}_/a.ipynb": "Mary-Jo Fox",
        f"three/Group B_9_{FILE}/wins.ipynb": "Group B?",
        f"three/Default group_{FILE}/wins.ipynb": "Default group",
    },
    "moodle term, with namesakes": {
        f"CS-Grids-4/Ann Lee_1_{FILE}/a.ipynb": "Ann Lee_1?",
        f"CS-Grids-4/Ann Lee_2_{FILE}/a.ipynb": "Ann Lee_2?",
        f"CS-Grids-4/Bo Li_3_{FILE}/a.ipynb": "Bo Li",
        f"CS-Streaks-5/Ann Lee_8_{FILE}/wins.ipynb": "Ann Lee_8?",
        f"CS-Streaks-5/Bo Li_9_{FILE}/wins.ipynb": "Bo Li",
        f"CS-Streaks-5/Bo Li_9_{FILE}/01_board.ipynb": "Bo Li",
    },
    "moodle term, unpacked in one folder": {
        f"Ann Lee_1_{FILE}/a.ipynb": "Ann Lee",
        f"Ann Lee_8_{FILE}/wins.ipynb": "Ann Lee",
    },
    "canvas": {
        "leeann_31_901_01_board.ipynb": "leeann (31)",
        "leeann_LATE_31_955_wins-1.ipynb": "leeann (31)",
        "leeann_32_902_01_board.ipynb": "leeann (32)",
        "张伟_33_text.html": "张伟 (33)",
        "fox--cy-late_34_903_a.ipynb": "fox--cy (34)",
        "libo_LATE_35_link.html": "libo (35)",
    },
    "canvas anonymous": {
        "anon_aB3x9_901_01_board.ipynb": "anon_aB3x9",
        "LATE_anon_aB3x9_902_wins.ipynb": "anon_aB3x9",
        "anon_77777_903_01_board.ipynb": "anon_77777",
    },
    "not canvas": {
        "Ann/a.ipynb": "Ann",
        "Ann/img_20260302_101112_1.jpg": "Ann",
        "bo_2026_11_monte_carlo.ipynb": "bo_2026",
    },
    "blackboard": {
        f"Lab_one_ann_lee_{FIRST}.txt": "Ann Lee (ann_lee)",
        f"Lab_one_ann_lee_{FIRST}_01_board.ipynb": "Ann Lee (ann_lee)",
        f"Lab_one_ann_lee_{SECOND}_01_board(1).ipynb": "Ann Lee (ann_lee)",
        f"Lab_one_bo_lee_{FIRST}_notes.txt": "one_bo_lee",
        "Lab_one_2026001_尝试_2026-03-02-09-10-11_a.ipynb": "one_2026001",
    },
    "blackboard without receipts": {
        f"Lesson 1_ann_lee_{FIRST}_a.ipynb": "ann_lee",
        f"Lesson 1_bo_lee_{FIRST}_a.ipynb": "bo_lee",
        f"Lesson 2_bo_lee_{SECOND}_wins.ipynb": "bo_lee",
    },
    "classroom": {
        "Grids-20260302T101112Z-001/Grids/Ann Lee - 01_board.ipynb": "Ann Lee",
        "Grids-20260302T101112Z-001/Grids/Ann Lee - Streaks and wins.ipynb": "Ann Lee",
        "Grids-20260302T101112Z-001/Grids/Copy of 01_board - Bo Li.ipynb": "Bo Li",
        "Grids-20260302T101112Z-001/Grids/Cy Fox - My grid(1).ipynb": "Cy Fox",
    },
    "classroom, title first": {
        f"Grids - {x}.ipynb": f"Grids - {x}?" for x in ("Ann", "Bo")
    },
    "classroom, no names": {
        "01_board.ipynb": "01_board?",
        "01_board (1).ipynb": "01_board (1)?",
        "01_board(2).ipynb": "01_board(2)?",
        "IMG_2041.jpg": None,
    },
    "classroom, no names and no numbers": {
        f"{name}.ipynb": f"{name}?" for name in ("01_board", "Untitled", "work")
    },
    "classroom, no names, in the assignment's folder": {
        "Grids/01_board (1).ipynb": "01_board (1)?",
        "Grids/01_board (2).ipynb": "01_board (2)?",
    },
    "classroom, no names, from Drive": {
        "Grids-20260302T101112Z-1-001/Grids/01_board.ipynb": "01_board?",
        "Grids-20260302T101112Z-1-001/Grids/01_board(1).ipynb": "01_board(1)?",
    },
    "one learner's numbered copies": {"Bo/a.ipynb": "Bo", "Bo/a (1).ipynb": "Bo"}
    | {f"Ann/01_board ({n}).ipynb": "Ann?" for n in (1, 2, 3)},
    "the site's downloads, not renamed": {
        "gomoku-lessons/01_board.ipynb": "gomoku-lessons?",
        "gomoku-lessons/wins.ipynb": "gomoku-lessons?",
        "gomoku-lessons (1)/01_board.ipynb": "gomoku-lessons (1)?",
    },
}


def contents(name):
    if name.endswith(f"{FIRST}.txt"):
        return b"Name: Ann Lee (ann_lee)\r\nAssignment: Lab_one\r\n"
    if name.endswith(
        (".pdf", ".png", ".jpg", ".html", "notes.txt", ".psq", "final.txt")
    ):
        return b"something else"
    return WINS if "wins" in name else BOARD


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_learner(tmp_path, layout):
    download = found(tmp_path, {name: contents(name) for name in LAYOUTS[layout]})
    expected = {name: learner for name, learner in LAYOUTS[layout].items() if learner}
    assert owners(download) == {k: v.rstrip("?") for k, v in expected.items()}
    assert doubted(download) == {v[:-1] for v in expected.values() if v.endswith("?")}


def test_a_backup_is_marked_only_if_its_lesson_has_no_other_copy(tmp_path):
    backups = {"a-checkpoint.ipynb": BOARD, "b-checkpoint.ipynb": WINS}
    save(tmp_path / "Ann/.ipynb_checkpoints", backups)
    save(tmp_path, {"Ann/a.ipynb": BOARD, "Ann/03_wins_diagonals.ipynb": b""})
    with opened(tmp_path) as (_download, rows):
        marked = {row.place.name for row in rows if not row.problem}
    assert marked == {"a.ipynb", "b-checkpoint.ipynb"}


def test_a_folder_with_one_learners_work_gives_them_its_name(tmp_path):
    files = {
        "01_board.ipynb": BOARD,
        "01_board-Copy1.ipynb": BOARD,
        "Lesson 2.ipynb": WINS,
    }
    save(tmp_path, {"Ann.zip": zipped(files | {"shapes.py": b""})})
    with opened(tmp_path / "Ann.zip") as (_download, rows):
        assert [(row.learner, row.doubts) for row in rows] == [("Ann", [])] * 3


def test_programs_are_told_apart_as_notebooks_are(tmp_path):
    names = ["a.py", "bo.py", "Cy/my_gomoku.py", "my_gomoku.py", "my_gomoku (1).py"]
    files = dict.fromkeys(names, b"def my_player(game): ...") | {"Cy/x.ipynb": BOARD}
    download = found(tmp_path, files)
    assert len({owners(download)[name] for name in names}) == len(names)
    assert doubted(download) == {"a", "my_gomoku", "my_gomoku (1)"}
