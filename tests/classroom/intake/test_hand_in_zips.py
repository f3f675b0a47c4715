"""A learner's zip stays one learner's, with a manifest or without."""

import json

import pytest

from gomoku_lesson.program.manifest import MANIFEST, Manifest
from tests.classroom.helpers import RIGHT_BOARD
from tests.classroom.intake.downloads import BOARD, WINS, found, opened, save, zipped

WORK = {"01_board.ipynb": BOARD, "my experiment.ipynb": WINS, "my_gomoku.py": b""}
WORK |= {f"data/{town}.txt": b"h8" for town in ("Oslo", "Lima", "Kyoto", "Accra")}
WORK |= {"data/0_1_2_1.psq": b"", "data/run_1_2_a.txt": b""}  # Like Canvas's names.
ROSTER = "Name,ID,Username\nAnn Lee,1001,alee\nBo Li,1002,bli"


def signed(name):
    return zipped(WORK | {MANIFEST: Manifest(name).to_bytes()})


def rows(download):
    """Each learner who has files, with a "?" for a doubt."""
    return [x.name + "?" * bool(x.doubts) for x in download.learners if x.files]


@pytest.mark.parametrize("folder", ["", "Lesson 1/", "Grids/"])
@pytest.mark.parametrize("name", ["gomoku-work", "work", "stuff"])
def test_zips_without_a_manifest_are_never_merged_or_split(tmp_path, folder, name):
    files = {f"{folder}{name}{copy}.zip": zipped(WORK) for copy in ("", " (1)", " (2)")}
    download = found(tmp_path, files)
    assert rows(download) == [f"{name}?", f"{name} (1)?", f"{name} (2)?"]
    assert [len(each.files) for each in download.learners] == [len(WORK)] * 3


def test_nameless_zips_of_two_assignments_are_not_joined(tmp_path):
    files = {f"Lesson {n}/gomoku-work.zip": zipped(WORK) for n in (1, 2)}
    assert len(rows(found(tmp_path, files))) == 2


def test_a_lone_zip_with_versions_in_it_is_not_split(tmp_path):
    work = zipped({"monday.ipynb": BOARD, "friday.ipynb": BOARD})
    assert rows(found(tmp_path, {"Ann.zip": work})) == ["Ann?"]


@pytest.mark.parametrize(
    ("place", "without_roster", "with_roster"),
    [
        ("gomoku-Ann Lee (1).zip", "Ann Lee", "Ann Lee"),
        ("renamed.zip", "Ann Lee", "Ann Lee"),
        ("Ann/Grids/x.zip", "Ann Lee", "Ann Lee"),
        ("Bo Li.zip", "Ann Lee", "Ann Lee (Bo Li.zip)?"),
        ("1002.zip", "Ann Lee", "Bo Li?"),
        ("Ann Lee_7_assignsubmission_file/a.zip", "Ann Lee_7", "Ann Lee"),
        ("Bo Li_8_assignsubmission_file/a.zip", "Bo Li_8?", "Bo Li?"),
        (
            "Participant_9_assignsubmission_file/a.zip",
            "Participant_9",
            "Participant_9?",
        ),
        ("leeann_31_901_a.zip", "leeann (31)", "Ann Lee"),
        ("libo_32_902_a.zip", "libo (32)?", "Bo Li?"),
        ("L1_alee_attempt_2026-03-02-10-11-12_a.zip", "Ann Lee (alee)", "Ann Lee"),
        ("L1_bli_attempt_2026-03-02-10-11-12_a.zip", "Ann Lee (bli)", "Bo Li?"),
    ],
)
@pytest.mark.parametrize("nested", [False, True])
def test_the_manifest_gives_the_name(
    tmp_path, place, without_roster, with_roster, nested
):
    files = {
        place: zipped({"in.zip": signed("Ann Lee")}) if nested else signed("Ann Lee")
    }
    assert rows(found(tmp_path, files)) == [without_roster]
    assert rows(found(tmp_path, files, ROSTER)) == [with_roster]


def test_a_name_that_disagrees_is_pointed_out_with_both(tmp_path):
    files = {"Bo Li_8_assignsubmission_file/a.zip": signed("Ann Lee")}
    [learner] = found(tmp_path, files).learners
    assert learner.doubts == [
        "It was handed in as Bo Li, but the name inside is Ann Lee."
    ]


def test_work_that_fits_two_people_counts_for_neither(tmp_path):
    download = found(tmp_path, {"Bo Li.zip": signed("Ann Lee")}, ROSTER)
    assert [each.ids for each in download.learners if each.files] == [{}]


def test_one_zip_alone_and_a_term_of_them(tmp_path):
    term = {
        f"term/{title}/{number}.zip": signed(name)
        for title in ("Grids", "Streaks")
        for number, name in enumerate(["Ann Lee", "Bo Li"])
    }
    with opened(save(tmp_path, term) / "term") as (download, _rows):
        assert rows(download) == ["Ann Lee", "Bo Li"]
    with opened(tmp_path / "term/Grids/1.zip") as (download, _rows):
        assert rows(download) == ["Bo Li"]
        assert all(file.routine for file in download.left_out)  # Their data is no news.


def test_a_zip_with_a_manifest_is_whole_whatever_it_holds(tmp_path):
    copies = {f"{name}.ipynb": BOARD for name in ("Bo Li", "Cy", "Di", "Ed")}
    files = {"a.zip": zipped(copies | {MANIFEST: Manifest("Ann Lee").to_bytes()})}
    assert rows(found(tmp_path, files, ROSTER)) == ["Ann Lee"]


def test_a_damaged_manifest_costs_only_the_name(tmp_path):
    download = found(tmp_path, {"Ann.zip": zipped(WORK | {MANIFEST: b"{"})})
    assert rows(download) == ["Ann"]
    assert "is damaged" in download.remarks()[0]


def test_saved_outputs_cost_nobody_a_mark(tmp_path):
    loud = json.loads(BOARD)
    printed = {"output_type": "stream", "name": "stdout", "text": ["x" * 999] * 28_000}
    loud["cells"][0]["outputs"] = [printed]
    data = json.dumps(loud, indent=1)
    save(tmp_path, {"all.zip": zipped({"Ann.ipynb": data, "Bo.ipynb": data})})
    with opened(tmp_path / "all.zip") as (_download, found_rows):
        assert [(x.learner, x.problem) for x in found_rows] == [("Ann", ""), ("Bo", "")]
        assert all(len(row.read()) < 1000 for row in found_rows)


def test_an_exported_lesson_is_a_hand_in_and_a_module_is_not(tmp_path):
    export = f"#!/usr/bin/env python\n\n# In[1]:\n\n\n{RIGHT_BOARD}\n"
    files = {
        "Ann_01_board.py": export,
        "Bo/a.ipynb": BOARD,
        "Bo/shapes.py": RIGHT_BOARD,
    }
    save(tmp_path, {"all.zip": zipped(files)})
    with opened(tmp_path / "all.zip") as (_download, found_rows):
        assert [(x.place.name, x.lesson.name, x.problem) for x in found_rows] == [
            ("Ann_01_board.py", "01_board", ""),
            ("a.ipynb", "01_board", ""),
        ]
