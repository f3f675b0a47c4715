"""A typed list is read as meant, or gets a message that names the cause."""

from collections import Counter

import pytest

from gomoku_lesson.records import RecordError, RecordWarning, read_games
from tests.records.typed_lists import CASES, outcome, summary

pytestmark = pytest.mark.filterwarnings("error")


def read(text):
    return " | ".join(map(summary, read_games(text)))


def test_the_lists_written_blind():
    assert [text for text, meant in CASES if outcome(text, meant) == "misread"] == []
    assert Counter(outcome(*case) for case in CASES)["as meant"] >= 61


@pytest.mark.parametrize(
    ("heading", "start"),
    [
        *((text, "6x7") for text in ("size = 6 x 7", "Size: 6 × 7", "size=(6, 7)")),
        *((text, "6x7") for text in ("size 6 x7", "6 by 7", "大小：６＊７")),
        *((text, "19x19") for text in ("size 19", "19x19", "board 19", "19路")),
        *((text, "19x19") for text in ("19 X19", "## 19*19", "Game 19 x 19", "十九路")),
        *((text, "15x15") for text in ("棋盘 15x15", "# size=19", "Board 2", "Rule 1")),
        ("Black wins by 4x3", "15x15"),
        ("size=9\n9x9", "9x9"),
        ("Renju rules, 13x13", "13x13 renju"),
        ("有禁手", "15x15 renju"),
        ("4x4\nconnect 3", "4x4"),
    ],
)
def test_headings(heading, start):
    assert read(f"{heading}\na1 b2 c3") == f"{start} a1 b2 c3"


@pytest.mark.parametrize(
    ("text", "games"),
    [
        *(
            (f"{label} h8 i9 j10", ["h8 i9 j10"])
            for label in ("G1:", "R2)", "Board 9:")
        ),
        *((f"{label} h8 i9 j10", ["h8 i9 j10"]) for label in ("Table B2:", "Game #3")),
        ("G1:\nh8 i9 j10", ["h8 i9 j10"]),
        ("G1: h8 i9 j10\nG2: a1 b2 c3", ["h8 i9 j10", "a1 b2 c3"]),
        ("Game 1: h8 i9\nGame 2: a1 b2", ["h8 i9", "a1 b2"]),
        ("R1: h8 i9\nR2: a1 b2", ["h8 i9 a1 b2"]),
        ("g1: h8: i9", ["g1 h8 i9"]),
        ("g1 - h8", ["g1 h8"]),
        ("[g1] [h8] [i9]", ["g1 h8 i9"]),
        ("White: i9 k11\nBlack: h8 j10 g7", ["h8 i9 j10 k11 g7"]),
        ("Black:\nh8 j10\nWhite:\ni9", ["h8 i9 j10"]),
        ("Black: h8 j10 g7 White: i9 k11", ["h8 i9 j10 k11 g7"]),
        ("h8 black\ni9 white\nj10 black", ["h8 i9 j10"]),
        ("1. h8\n1... i9\n2. j10", ["h8 i9 j10"]),
        ("h8 i9 (white) j10 (4x3)", ["h8 i9 j10"]),
        ("White wins: h8 i9 j10", ["h8 i9 j10"]),
        ("Game 1\nh8 i9\nGame 2 (15x15)\na1", ["h8 i9", "a1"]),
        ("Black pass White h8", ["pass h8"]),
        ("Winner: White\nh8 i9", ["h8 i9"]),
        ("0. h8 1. i9 2. j10 3.", ["h8 i9 j10"]),
    ],
)
def test_labels(text, games):
    assert read(text) == " | ".join(f"15x15 {moves}" for moves in games)


def test_column_x_is_still_a_column():
    assert read("size=26\n1 x19\n2 x5") == "26x26 x19 x5"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("White: h8\nBlack: i9", "line 1: Move 1 is marked as White's"),
        ("黑 h8\n黑 i9", "line 2: Move 2 is marked as Black's"),
        ("h8 (white) i9 (black)", "Move 1 is marked as White's"),
        ("Ann (White): h8\nBo (Black): i9", "Move 1 is marked as White's"),
        ("White to play\nh8 i9", "Move 1 is marked as White's"),
        ("Black: h8 j10 g7\nWhite: i9", "Black has 3 moves and White 1"),
        ("h8 i9 b j10", "'b' is not a move"),
        ("size 15\n19x19\nh8", "line 2: '19x19' contradicts 'size 15'"),
        ("9x9\nk10 a1", "k10, is off the 9x9 board"),
    ],
)
def test_a_list_that_contradicts_itself(text, cause):
    with pytest.raises(RecordError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("h8 i9 j10\n\n19x19", "line 3: '19x19' holds only for the moves below"),
        ("h8 i9\nj10 (on 19x19 too) a1", "line 2: '19x19' holds only"),
        ("6 rows, 7 columns\na1 b2", "Cannot read '6 rows'"),
        ("size=big\na1 b2", "Cannot read 'size=big'"),
        ("19\na1 b2", "Cannot read '19'"),
        ("Board 7\na1 b2", "Cannot read 'board 7'"),
        ("h8: i9", "'h8' was read as a move"),
        ("G1 h8 i9 j10\nG2 h8 a1 b2", "line 2: 'g2' was read as a move"),
        ("1. h8 i9\n2. j10\n3. a1 b2", "line 3: The number 3 does not fit"),
    ],
)
def test_a_doubt_is_reported(text, note):
    with pytest.warns(RecordWarning, match=note):
        read(text)
