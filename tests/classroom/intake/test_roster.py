from pathlib import Path

import pytest

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake.roster import read_roster
from tests.classroom.intake.downloads import BOARD, WINS, doubted, found, owners, zipped

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (9),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",31,007,alee,7A,9.00,90
"Li, Bo",32,008,bli,7A,,
"""
# The text, then what is kept of the first of its two people.
ROSTERS = {
    "canvas": (
        CANVAS,
        {"Student": "Lee, Ann", "ID": "31", "SIS User ID": "007"}
        | {"SIS Login ID": "alee", "Section": "7A"},
    ),
    "moodle": (
        '"First name",Surname,"ID number",Institution,"Email address","Course total"\n'
        "Ann,Lee,007,,a@x.org,-\nBo,Li,,,b@x.org,3\n",
        {"First name": "Ann", "Surname": "Lee", "ID number": "007"}
        | {"Email address": "a@x.org"},
    ),
    "blackboard": (
        '"Last Name"\t"First Name"\t"Username"\t"Last Access"\t"A, B [Pts: 2] |53"\n'
        '"Lee"\t"Ann"\t"alee"\t"2026-03-02"\t""\n"Li"\t"Bo"\t"bli"\t""\t"1,5"\n',
        {"Last Name": "Lee", "First Name": "Ann", "Username": "alee"},
    ),
    "classroom": (
        "Last Name,First Name,Email Address,Grids\nDate,,,2 Mar\nPoints,,,100\n"
        "Lee,Ann,a@x.org,80\nLi,Bo,b@x.org,\n",
        {"Last Name": "Lee", "First Name": "Ann", "Email Address": "a@x.org"},
    ),
    "typed": (
        'sep=;\nClass 7A, spring;;\n;;\n;Name:;Student No.\n;Lee, Ann;="007"\n;;\n'
        ";Name:;Student No.\n;Li, Bo;8\n;Total: 2;\n",
        {"Name:": "Lee, Ann", "Student No.": "007"},
    ),
    "chinese": (
        "一班名单\n序号,学 号,姓　名,性别\n1,007,张伟,男\n2,008,王芳,女\n合计,,,\n",
        {"学 号": "007", "姓 名": "张伟"},
    ),
    "ids as numbers": (
        "ID,Name\n31.0,Ann Lee\n-,-\n32.0,Bo",
        {"ID": "31", "Name": "Ann Lee"},
    ),
    "one column": ("Name\nLee, Ann\nLi, Bo\n", {"Name": "Lee, Ann"}),
    "plain": ("Class 7A\n\n1. Ann Lee\n2. Bo Li\n", {"Name": "Ann Lee"}),
    "plain, surname first": ("Lee, Ann\nLi, Bo", {"Name": "Lee, Ann"}),
    "plain, with ids": ("007 张伟\n008 王芳\n", {"Name": "张伟", "ID": "007"}),
    "no headings": (
        "Ann Lee;7A;a@x.org\nBo Li;7A;b@x.org\n",
        {"Name": "Ann Lee", "ID": "a@x.org"},
    ),
}


@pytest.mark.parametrize("kind", ROSTERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_roster_as_it_is_really_saved(tmp_path, kind, encoding):
    text, cells = ROSTERS[kind]
    (path := tmp_path / "list.xls").write_text(text, encoding, newline="\r\n")
    first, _second = read_roster(path)
    assert list(first.cells.items()) == list(cells.items())
    assert first.name in ("Ann Lee", "Lee, Ann", "张伟")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (
            zipped({"xl/workbook.xml": ""}),
            "damaged, locked with a password, or not a table",
        ),
        (b"", "No class list"),
        (b"Name,ID\n", "No class list"),
        (b"%PDF-1.7\nAnn", "No class list"),
        (b"ID,Name,ID,Name\n1,Ann,2,Bo", "side by side"),
        (b"ID,Name\n2.02601E+11,Ann", "cut an id short: Ann"),
    ],
)
def test_a_roster_that_cannot_be_used_is_refused(tmp_path, data, reason):
    (path := tmp_path / "list").write_bytes(data)
    with pytest.raises(ClassroomError, match=reason):
        read_roster(path)


ROSTER = """Name,ID,Email
"Lee, Ann Marie",0031,alee@x.org
José O'Neil,0032,j.oneil@x.org
张伟,20260033,
Li Na,0034,
Lina,0035,
"""


@pytest.mark.parametrize(
    ("name", "learner"),
    [
        ("Ann Marie Lee/a", "Lee, Ann Marie"),
        ("leeannmarie_777_901_a", "Lee, Ann Marie"),
        ("alee@x.org", "Lee, Ann Marie"),
        ("L1_alee_attempt_2026-03-02-10-11-12_a", "Lee, Ann Marie"),
        ("Ann Lee", "Lee, Ann Marie?"),
        ("tigers_31_901_a", "Lee, Ann Marie?"),
        ("jose_oneil_01_board", "José O'Neil"),
        ("32", "José O'Neil"),
        ("Grids - J.Oneil", "José O'Neil"),
        ("伟 张_31_assignsubmission_file/a", "张伟"),
        ("20260033 Zhang Wei", "张伟"),
        ("Grids/张伟", "张伟"),
        ("张伟明", "张伟?"),
        ("Li Na", "Li Na"),
        ("Lina", "Lina"),
        ("lina_32_901_a", "lina (32)?"),
        ("Lina and Li Na", "Lina and Li Na?"),
        ("Zed", "Zed?"),
    ],
)
def test_a_hand_in_finds_its_learner_or_says_why_not(tmp_path, name, learner):
    download = found(tmp_path, {f"{name}.ipynb": BOARD}, ROSTER)
    [owner] = [each for each in download.learners if each.files]
    assert owner.name + "?" * bool(owner.doubts) == learner
    assert sum(bool(each.ids) for each in download.learners) == 5
    assert download.id_headings == ["Name", "ID", "Email"]


# The list, then its first person's name and ids.
TEACHERS_LISTS = [
    ("Name,ID\nPaul List,1002\nBo Li,1003", "Paul List", ["1002"]),
    ("Paul List\nBo Li\nCy Fox", "Paul List", []),
    ("Name,ID\nTotal,1002\nDate,1003", "Total", ["1002"]),
    ("Name,SID\nAnn Lee,1001\nBo Li,1002", "Ann Lee", ["1001"]),
    ("姓名,学号/工号\n张伟,1001\n王芳,1002", "张伟", ["1001"]),
    ("name,github_username\nAnn Lee,octo\nBo Li,cat", "Ann Lee", ["octo"]),
    ("Name,Student #\nAnn Lee,1\nBo Li,2", "Ann Lee", ["1"]),
    (
        "Name,Handle,Sex,Born,Test\nAnn,al,F,2012-03-04,7.5\nBo,bl,M,2012-05-06,8.5",
        "Ann",
        ["al"],
    ),
    ("Roll No,Name of the Student\n1001,Ann Lee\n1002,Bo Li", "Ann Lee", ["1001"]),
    (
        "ID,Legal First Name,Legal Last Name\n1001,Ann,Lee\n1002,Bo,Li",
        "Ann Lee",
        ["1001"],
    ),
    (
        'ID,"Last Name, First Name"\n1001,"Lee, Ann"\n1002,"Li, Bo"',
        "Lee, Ann",
        ["1001"],
    ),
    ("Name;Vorname;Klasse\nLee;Ann;7a\nLi;Bo;7a", "Ann Lee", []),
    ("Matricule;Élève\n1001;Ann Lee\n1002;Bo Li", "Ann Lee", ["1001"]),
    ("Parent name,Name\nJo Lee,Ann Lee\nNa Li,Bo Li", "Ann Lee", []),
    ("Name,Username\nAnn Lee,#alee\nBo Li,#N/A", "Ann Lee", ["#alee"]),
    ("Computing 7A\nAnn Lee\nBo Li", "Ann Lee", []),
    ("Computing 7A\nAnn Lee\nBo Li\nTotal: 2", "Ann Lee", []),
    ("Ann Lee 7A\nBo Li 7A", "Ann Lee 7A", []),
]


@pytest.mark.parametrize(("text", "name", "ids"), TEACHERS_LISTS)
def test_names_and_ids_are_found_whatever_they_are_called(tmp_path, text, name, ids):
    (path := tmp_path / "list.csv").write_text(text, "utf-8")
    entries = read_roster(path)
    assert (entries[0].name, entries[0].ids) == (name, ids)
    assert len(entries) == (3 if "Cy Fox" in text else 2)
    assert {*ids} <= {*entries[0].cells.values()}  # So they reach the gradebook.


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_workbook_with_a_title_and_a_sheet_for_each_class(ending):
    entries = read_roster(Path(__file__).with_name(f"roster.{ending}"))
    assert list(map(str, entries)) == [
        "Ann Lee (202600000001)",
        "张伟 (007)",
        "Bo Li (8)",
    ]


def test_a_middle_initial_still_finds_its_learner(tmp_path):
    download = found(tmp_path, {"Bob J. Ray/a.ipynb": BOARD}, "Name,SID\nBob Ray,1001")
    assert owners(download) == {"Bob J. Ray/a.ipynb": "Bob Ray"}
    assert "Columns used: Name, SID." in download.remarks()


def test_whoever_handed_in_nothing_is_listed(tmp_path):
    download = found(tmp_path, {"leeann_31_901_a.ipynb": BOARD}, CANVAS)
    assert "Handed in nothing:\n  Li, Bo" in download.remarks()


NAMESAKES = (
    "Identifier,Name,Class\nParticipant 71,Ann Lee,7A\nParticipant 72,Ann Lee,7B"
)


def test_namesakes_are_told_apart_by_an_id_or_a_class(tmp_path):
    files = {
        "Ann Lee_72_assignsubmission_file/a.ipynb": BOARD,
        "7A/Ann Lee.ipynb": WINS,
    }
    download = found(tmp_path, files, NAMESAKES)
    assert [owners(download)[name][-3:] for name in files] == ["72)", "71)"]


def test_a_hand_in_that_fits_two_namesakes_goes_to_neither(tmp_path):
    download = found(tmp_path, {"Ann Lee.ipynb": BOARD}, NAMESAKES)
    assert [bool(each.ids) for each in download.learners if each.files] == [False]
    assert len(doubted(download)) == 3


def test_two_namesakes_do_not_share_one_place_on_the_roster(tmp_path):
    files = {f"Ann Lee_{n}_assignsubmission_file/a.ipynb": BOARD for n in (1, 2)}
    download = found(tmp_path, files, "Ann Lee")
    assert [len(each.files) for each in download.learners] == [0, 1, 1]
    assert len(doubted(download)) == 3
