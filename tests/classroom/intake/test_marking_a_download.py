import csv

import pytest

from gomoku_lesson.cli import main
from tests.classroom.helpers import RIGHT_BOARD, notebook_text
from tests.classroom.intake.downloads import save, zipped

USES_A_HELPER = """import shapes

def make_board(rows, cols):
    return shapes.make_board(rows, cols)"""


@pytest.mark.slow
def test_a_moodle_zip_and_a_roster_give_everybody_a_row(tmp_path, capsys):
    work = {"a.ipynb": notebook_text(USES_A_HELPER), "shapes.py": RIGHT_BOARD}
    download = {
        "Ann Lee_1_assignsubmission_file/work.zip": zipped(work),
        "Ann Lee_1_assignsubmission_file/photo.png": b"",
        "Bo Li_2_assignsubmission_onlinetext/onlinetext.html": b"Sorry",
        "Zed Fox_3_assignsubmission_file/work.zip": b"PK",
    }
    roster = "Lee, Ann\nLi, Bo\n张伟".encode("gbk")
    save(tmp_path, {"CS-Grids-4.zip": zipped(download), "list.txt": roster})
    arguments = ["mark", tmp_path / "CS-Grids-4.zip", "--csv", tmp_path / "marks.csv"]
    assert main([*map(str, [*arguments, "--roster", tmp_path / "list.txt"])]) == 0

    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        rows = {row["learner"]: row for row in csv.DictReader(file)}
    assert rows.keys() == {"Lee, Ann", "Li, Bo", "Zed Fox_3", "张伟"}
    assert rows["Lee, Ann"]["make_board"] == "1"
    assert "typed in" in rows["Li, Bo"]["notes"]
    assert "not on the roster" in rows["Zed Fox_3"]["notes"]
    assert (rows["张伟"]["notes"], rows["张伟"]["file"]) == (
        "Nothing was handed in.",
        "",
    )
    printed = capsys.readouterr().out
    assert all(name in printed for name in ("photo.png", "shapes.py", "张伟"))
