"""`mark --out`, from a download and a roster to the files that go back."""

import csv
import re
import subprocess
import sys
from html import unescape
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gomoku_lesson.classroom.intake import Download, File, Learner
from gomoku_lesson.classroom.marking import report
from gomoku_lesson.classroom.marking.handins import HandIn
from gomoku_lesson.classroom.marking.marks import Marks
from gomoku_lesson.classroom.marking.syllabus import Lesson
from gomoku_lesson.classroom.marking.verdicts import Verdict
from gomoku_lesson.classroom.results.feedback import file_names
from gomoku_lesson.classroom.results.gradebook import gradebook
from gomoku_lesson.classroom.results.term import Term
from gomoku_lesson.cli import main
from gomoku_lesson.editions.answers import teacher_source
from gomoku_lesson.lessons.built import exercise_cell
from gomoku_lesson.lessons.catalogue import EXERCISES, mistake_text
from tests.classroom.course import test_own_lessons as own
from tests.classroom.helpers import RIGHT_BOARD, RIGHT_WIN, SHARED_ROWS, snapshot
from tests.classroom.results.small_class import MARKUP, hand_in, mark, write_class

NAMES = ["Annika", "Bodhi", "Carmen", "Dayo", "Zed"]


def words(html):
    return " ".join(unescape(re.sub("(?s)<style>.*?</style>|<.*?>", " ", html)).split())


def read(folder, pattern):
    (path,) = folder.glob(pattern)
    return path.read_text(encoding="utf-8")


def table(folder):
    with (folder / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def untouched(path, exit_answer=None):
    hand_in(path, "pass", exit_answer=exit_answer)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    base = tmp_path_factory.mktemp("term")
    assert mark(*write_class(base), "--out", base / "out") == 0
    return base / "out"


@pytest.fixture
def one_learner(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / "in/Ann/01_board.ipynb", RIGHT_BOARD)


def test_the_gradebook_keeps_the_ids_as_an_import_needs_them(out):
    rows = table(out)
    ids = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert list(rows[0])[:6] == [*ids, "learner"]
    assert sorted(row["SIS User ID"] for row in rows) == sorted(
        ["007", "202600000000012", "'=1+1", "014", "?"]
    )
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]


def test_stretch_stands_apart_and_missing_work_is_no_zero(out):
    rows = {row["ID"]: row for row in table(out)}
    columns = [
        "01_board required (of 3)",
        "01_board stretch (of 1)",
        "05_scanning_for_five required (of 3)",
        "required passed",
        "required out of",
        "stretch passed",
    ]
    assert {key: [row[x] for x in columns] for key, row in rows.items()} == {
        "11": ["0", "1", "1", "1", "6", "1"],
        "12": ["0", "1", "", "0", "3", "1"],
        "13": ["", "", "", "", "0", ""],
        "14": ["", "", "", "", "0", ""],
        "?": ["1", "0", "", "1", "3", "0"],
    }
    assert [key for key in ("11", "13", "14", "?") if not rows[key]["notes"]] == ["11"]


def test_a_page_has_the_code_the_board_the_mistake_and_a_hint(out):
    page = read(out, "feedback/*Annika*")
    assert "✓ whose_turn" in words(page)
    assert "return [[0] * cols] * rows" in words(page)
    assert mistake_text("make_board", "shared_rows") in words(page)
    assert '<svg class="board"' in page
    first, *later = EXERCISES["make_board"].hints
    assert first in words(page)
    assert not [hint for hint in later if hint in words(page)]


@pytest.mark.parametrize("name", NAMES)
def test_a_page_names_nobody_else(out, name):
    page = read(out, f"feedback/*{name}*").lower()
    assert [each for each in NAMES if each.lower() in page] == [name]


def test_those_with_nothing_to_mark_are_told_so(out):
    assert "Nothing was handed in" in read(out, "feedback/*Dayo*")
    assert "Nothing that you handed in could be" in read(out, "feedback/*Carmen*")
    assert "not a notebook, and was not marked" in read(out, "feedback/*Bodhi*")


def test_no_first_hint_or_mistake_quotes_a_worked_answer():
    for name, exercise in EXERCISES.items():
        cell = exercise_cell(name)
        lines = {line.strip() for line in teacher_source(cell.source).split("\n")}
        secret = [line for line in lines if len(line) > 12 and line not in cell.starter]
        said = " ".join([exercise.hints[0], *(each.text for each in exercise.mistakes)])
        assert not [line for line in secret if line in said]


def test_the_view_to_project_has_the_mistakes_and_nothing_of_whose_they_are(out):
    projected, named = read(out, "class.html"), read(out, "teacher.html")
    assert not [name for name in NAMES if name.lower() in projected.lower()]
    assert "make_board · 2 of us made this mistake" in words(projected)
    assert '<svg class="board"' in projected
    assert "1 said (1, 3) ✓ 1 said (3, 1)" in words(projected)
    assert (
        words(projected).count("Guesses: 1.") == 1
    )  # A point is no guess at a number.
    shared_rows = re.escape(mistake_text("make_board", "shared_rows"))
    assert re.search(f"{shared_rows} .{{0,30}}Annika.{{0,30}}Bodhi", words(named))
    assert f"Bodhi helped me. {MARKUP}" in words(named)
    assert "like Annika's.pdf" in words(named)
    assert "01_board from Annika.ipynb" in words(named)


def test_a_line_is_projected_only_if_it_has_no_word_of_their_own(tmp_path):
    start = "def make_board(rows, cols):\n    "
    for name, line in {
        "Ann": "return [[0] * cols for row in range(rows)][rows]",
        "Bodhi": "return bodhis_board",
        "Carmen": "return [[0] * cols for row in rows]  # 卡门",
        "Dayo": "return [20260014 + [rows]]",
    }.items():
        hand_in(tmp_path / "in" / name / "01_board.ipynb", start + line)
    assert mark(tmp_path / "in", "--out", tmp_path / "out") == 0
    projected = words(read(tmp_path, "out/class.html"))
    assert projected.count("1 of us made this mistake") == 4
    assert "The line return [[0] * cols for row in range(rows)][rows]" in projected
    assert "Error NameError" in projected
    assert not re.search("(?i)bodhi|卡门|20260014", projected)


def test_a_doubt_about_a_name_is_for_the_teacher_alone(one_learner, tmp_path):
    (tmp_path / "roster.csv").write_bytes(b"Name,ID\nAnn Lind,1\nAnn Rao,2\n")
    assert mark("in", "--out", "out", "--roster", "roster.csv") == 0
    (unknown,) = [row for row in table(tmp_path / "out") if row["ID"] == "?"]
    assert "Ann Rao" in unknown["notes"]
    assert unknown["notes"] in words(read(tmp_path, "out/teacher.html"))
    assert not re.search("Lind|Rao", read(tmp_path, "out/feedback/Ann.html"))


def test_each_learner_is_out_of_their_own_release():
    new = Lesson("01_board", ("make_board", "place_stone", "whose_turn"), release=1)
    old = Lesson("01_board", ("make_board", "whose_turn"), stretch=("whose_turn",))
    had = {"Ann": new, "Bo": old}
    results = [
        Marks(
            HandIn(File(PurePosixPath()), name, x),
            dict.fromkeys(x.exercises, Verdict("passed")),
        )
        for name, x in had.items()
    ]
    book = gradebook(Term(Download(list(map(Learner, had)), []), results))
    heading, *rows = book.decode("utf-8-sig").splitlines()
    assert "01_board required (of 1 or 3),01_board stretch (of 1)," in heading
    assert rows == ["Ann,3,,3,3,0,0,", "Bo,1,1,1,1,1,1,"]


def test_pages_need_nothing_else_and_keep_text_as_text(out):
    pages = list(out.rglob("*.html"))
    assert len(pages) == len(NAMES) + 2
    for path in pages:
        page = path.read_text(encoding="utf-8")
        assert "<script" not in page
        for target in re.findall(r'(?:href|src)="(?!#|data:)([^"]*)', page):
            assert path.parent / unquote(target) in pages
    assert MARKUP in words(read(out, "feedback/*Annika*"))


@given(st.lists(st.text(max_size=300), unique=True))
@example(["ann", "Ann", "ann.", "Ann-2", "7A/Bo", "7A:Bo", "..", "", "é", "e\u0301"])
@example(["CON", "nul.txt", "com1 .x", "李" * 200, "李" * 201, "ı", "I"])
def test_file_names_suit_every_disk(learners):
    names = file_names(learners).values()
    assert len({name.upper() for name in names}) == len(learners)
    for name in names:
        assert PureWindowsPath(name).name == name
        assert not re.search(r'(?i)[<>:"|?*\0-\37]|^[. ]|^(con|nul|com1) *\.', name)
        assert len(name.encode()) < 255


def test_only_what_was_asked_for_is_written(one_learner, tmp_path):
    assert mark("in", "--out", "out") == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out"]
    assert mark("in", "--out", "both", "--csv", "both/table.csv") == 0
    assert len(list((tmp_path / "both").iterdir())) == 5
    assert mark("in") == 0
    assert read(tmp_path, "marks.csv").startswith("\ufefflearner,lesson,passed,")


@pytest.mark.parametrize("earlier", ["gradebook.csv", "class.html", "feedback/A.html"])
def test_an_earlier_result_is_refused_before_marking(
    one_learner, tmp_path, earlier, capsys
):
    (tmp_path / "out" / earlier).parent.mkdir(parents=True)
    (tmp_path / "out" / earlier).write_bytes(b"mine")
    before = snapshot(tmp_path)
    assert mark("in", "--out", "out") == 1
    printed = capsys.readouterr()
    assert "--overwrite" in printed.err
    assert "no sandbox" not in printed.out
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("place", ["file", "odd"])
def test_a_folder_that_will_not_do_is_refused(one_learner, tmp_path, place, capsys):
    (tmp_path / "file").write_bytes(b"mine")
    (tmp_path / "odd/class.html").mkdir(parents=True)
    before = snapshot(tmp_path)
    assert mark("in", "--out", place, "--overwrite") == 1
    assert "no sandbox" not in capsys.readouterr().out
    assert snapshot(tmp_path) == before


def test_overwriting_drops_stale_pages_and_keeps_the_teachers(one_learner, tmp_path):
    hand_in(tmp_path / "in/李 O'Neil/01_board.ipynb", RIGHT_BOARD)
    assert mark("in", "--out", "out") == 0
    feedback = tmp_path / "out/feedback"
    (feedback / "Ann, edited.html").write_bytes((feedback / "Ann.html").read_bytes())
    (tmp_path / "in/李 O'Neil").rename(tmp_path / "in/Bo")
    assert mark("in", "--out", "out", "--overwrite") == 0
    assert {path.stem for path in feedback.iterdir()} == {"Ann", "Ann, edited", "Bo"}


def test_results_among_the_hand_ins_are_no_learner(one_learner, tmp_path):
    for _run in range(2):
        assert mark("in", "--out", "in/results", "--overwrite") == 0
    assert [row["learner"] for row in table(tmp_path / "in/results")] == ["Ann"]


@pytest.mark.slow
def test_a_teachers_own_lesson_keeps_its_secrets(tmp_path):
    hand_in(tmp_path / "in/Ann/14_the_edge.ipynb", own.CORNERS_TWICE)
    hand_in(tmp_path / "in/Bo/14_the_edge.ipynb", own.BY_HEART)
    command = ["mark", tmp_path / "in", "--out", tmp_path / "out"]
    command += ["--course", own.EXAMPLE]
    subprocess.run([sys.executable, "-m", "gomoku_lesson", *command], check=True)
    ann, bo = (read(tmp_path, f"out/feedback/{name}.html") for name in ("Ann", "Bo"))
    assert "14. On the edge" in ann
    assert "counted twice" in ann
    assert "Visit each point" in bo
    assert "<svg" in ann
    assert "<svg" not in bo  # It fails only on hidden cases.
    everything = words(
        ann + bo + read(tmp_path, "out/class.html") + read(tmp_path, "out/teacher.html")
    )
    assert not [secret for secret in own.SECRETS if secret in everything]


@pytest.mark.slow
def test_with_a_real_kernel_and_in_chinese(tmp_path):
    hand_in(tmp_path / "in/张伟/01_board.ipynb", SHARED_ROWS, exit_answer="第二行")
    command = ["mark", tmp_path / "in", "--out", tmp_path / "out", "--lang", "zh"]
    subprocess.run([sys.executable, "-m", "gomoku_lesson", *command], check=True)
    page = read(tmp_path, "out/feedback/张伟.html")
    assert "return [[0] * cols] * rows" in words(page)
    assert '<svg class="board"' in page
    assert "第二行" in read(tmp_path, "out/teacher.html")
    for text in (
        page,
        *(read(tmp_path, f"out/{x}.html") for x in ("class", "teacher")),
    ):
        prose = words(re.sub(r"(?s)<(pre|code)\b.*?</\1>", "", text))
        assert not re.findall("[A-Za-z]+ [a-z]+", prose)
    assert table(tmp_path / "out")[0]["必做通过题数"] == "0"


def test_the_teacher_reads_the_same_sentence_as_the_learner(tmp_path, capsys):
    answer = """def take_back(board, row, col, counts, lines):
    board[row][col] = 0
    for k in lines:
        count = counts[k] - 1
    counts[k] = count"""
    hand_in(tmp_path / "in/Ann.ipynb", answer)
    assert mark(tmp_path / "in", "--out", tmp_path) == 0
    # Its id has another sentence, too.
    sentence = "This line of code is not indented far enough."
    assert sentence in capsys.readouterr().out
    assert all(sentence in read(tmp_path, x) for x in ("class.html", "teacher.html"))


def test_old_pages_go_even_if_the_last_run_never_finished(one_learner, tmp_path):
    assert mark("in", "--out", "out") == 0
    for page in (tmp_path / "out").glob("*.html"):  # These are written last.
        page.unlink()
    (tmp_path / "in/Ann").rename(tmp_path / "in/Bo")
    assert mark("in", "--out", "out", "--overwrite") == 0
    assert [path.name for path in (tmp_path / "out/feedback").iterdir()] == ["Bo.html"]


@pytest.mark.parametrize(("options", "out_of"), [([], "3"), (["--lesson", "1,5"], "6")])
def test_a_total_does_not_depend_on_a_classmate(one_learner, tmp_path, options, out_of):
    untouched(tmp_path / "in/Ann/05_scanning_for_five.ipynb")
    seen = []
    for _run in range(2):
        assert mark("in", "--out", "out", "--overwrite", *options) == 0
        row = table(tmp_path / "out")[0]
        assert (row["required passed"], row["required out of"]) == ("1", out_of)
        seen.append(read(tmp_path, "out/feedback/Ann.html"))
        hand_in(tmp_path / "in/Bo/05.ipynb", RIGHT_WIN)
    assert seen[0] == seen[1]


def test_an_exit_answer_is_shown_though_no_exercise_was_tried(one_learner, tmp_path):
    untouched(tmp_path / "in/Ann/03_wins_diagonals.ipynb", "Two steps at once.")
    assert mark("in", "--out", "out") == 0
    assert "Two steps at once." in read(tmp_path, "out/teacher.html")


def test_an_older_lessons_exit_answer_is_not_put_under_todays_question(
    one_learner, tmp_path
):
    hand_in(
        tmp_path / "in/Ann/04.ipynb", "def add_stone(): 1", exit_answer="It is dead."
    )
    assert mark("in", "--out", "out") == 0
    page = words(read(tmp_path, "out/teacher.html"))
    assert "It is dead. (This answers the question in an older version" in page
    assert "five on a diagonal" not in page

    hand_in(tmp_path / "in/Bo/04.ipynb", "def line_counts(): 1", exit_answer="No idea.")
    assert mark("in", "--out", "out", "--overwrite") == 0
    assert "five on a diagonal" in words(read(tmp_path, "out/teacher.html"))


def test_an_instruction_for_the_teacher_is_not_on_a_learners_page(
    one_learner, tmp_path
):
    assert main(["handout", "handout", "--course", str(own.EXAMPLE)]) == 0
    (tmp_path / "handout/14_the_edge.ipynb").rename(tmp_path / "in/Ann/14.ipynb")
    (tmp_path / "in/Bo.rar").write_bytes(b"Rar!")
    assert mark("in", "--out", "out") == 0
    for name, instruction in [("Ann", "--course"), ("Bo", "mark again")]:
        page = read(tmp_path, f"out/feedback/{name}.html")
        assert instruction not in page and "Your teacher has not marked" in page
        assert (
            instruction in read(tmp_path, "out/teacher.html").split('id="learners"')[0]
        )


def test_an_answer_that_could_not_be_marked_is_blank_everywhere():
    lesson = Lesson("01_board", ("make_board", "place_stone"))
    verdicts = {
        "make_board": Verdict("passed"),
        "place_stone": Verdict("unmarked", ["scipy"]),
    }
    results = [Marks(HandIn(File(PurePosixPath("a")), "Ann", lesson), verdicts)]
    download = Download([Learner("Ann")], [])
    book = gradebook(Term(download, results)).decode("utf-8-sig")
    assert book.splitlines()[1].startswith("Ann,,,2,0,0,01_board: scipy")
    assert report.table(results)[1][:6] == ["Ann", "01_board", "", 2, 1, ""]
    assert "a: place_stone: scipy" in report.summary(results, download)


def test_moodle_gets_each_page_under_its_learners_number(tmp_path, capsys):
    folder = "in/{}_assignsubmission_file/a.ipynb".format
    hand_in(tmp_path / folder("Grids/Ann Lee_71"), RIGHT_BOARD)
    hand_in(tmp_path / folder("Grids/Bo Li_72"), SHARED_ROWS)
    hand_in(tmp_path / folder("Wins/Ann Lee_95"), RIGHT_WIN)
    hand_in(tmp_path / folder("Wins/Group B_3"), RIGHT_WIN)  # 3 is no participant.
    assert mark(tmp_path / "in", "--out", tmp_path / "out") == 0
    assert "in doubt: Group B" in capsys.readouterr().out
    sent = {}
    with ZipFile(tmp_path / "out/moodle-feedback.zip") as archive:
        for name in archive.namelist():  # As Moodle's importer reads a name.
            _who, number, *plugin, rest = name.split("/")[0].split("_", 4)
            assert (plugin, rest) == (["assignsubmission", "file"], "")
            sent[int(number)] = archive.read(name)
    ann, bo = (
        (tmp_path / f"out/feedback/{x}.html").read_bytes() for x in ("Ann Lee", "Bo Li")
    )
    assert sent == {71: ann, 72: bo, 95: ann}
