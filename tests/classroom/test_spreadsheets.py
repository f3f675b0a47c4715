import csv

import pytest

from gomoku_lesson.classroom.spreadsheets import Id, csv_bytes


def written(*cells):
    return next(csv.reader([csv_bytes([cells]).decode("utf-8-sig")]))


@pytest.mark.parametrize("text", ["=SUM(0)", " +1", "\t-1", "@x", "＝1"])
def test_no_text_is_a_formula(text):
    assert written(text, Id(text)) == ["'" + text.strip()] * 2


@pytest.mark.parametrize("text", ["007", "2" * 18, "3-4"])
def test_digits_are_protected_unless_an_import_needs_them(text):
    assert written(text, Id(text)) == ["'" + text, text]


def test_ordinary_cells_are_not_altered():
    assert written("张伟", "Ann-Marie", "12", -1, None) == [
        "张伟",
        "Ann-Marie",
        "12",
        "-1",
        "",
    ]
