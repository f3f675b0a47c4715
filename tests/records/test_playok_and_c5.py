import pytest

from gomoku_lesson import BLACK, WHITE
from gomoku_lesson.records import RecordError, RecordWarning, game_text, read_games
from tests.records.helpers import names

pytestmark = pytest.mark.filterwarnings("error")

TAGS = '[Site "PlayOK"]\n[Black "ann"]\n[White "bo"]\n[GameType "61,15"]\n\n'
C5 = "{[C5][一队][二队][后手胜][2020.01.02 北京][校赛];B(H,8)MARK[1];W(I,9);B(A,1)}"


@pytest.mark.parametrize(
    ("turns", "black"),
    [
        ("1. h8 i9 2. a1 b2 3. c3 d4", "ann"),
        ("1. h8 i9 2. a1 white 3. -- b2 4. c3 d4", "ann"),
        ("1. h8 i9 2. a1 black 3. b2 c3 4.\nd4", "bo"),
        ("1. h8 i9 2. a1 b2 3. c3 -- 4. black d4", "ann"),
        ("1. h8 i9 2. a1 b2 3. c3 -- 4. white -- 5. d4", "bo"),
    ],
)
def test_playoks_tags_name_seats_not_colours(turns, black):
    [record] = read_games(f"{TAGS}{turns} 1-0", "game.sgf")
    assert (names(record), record.rule) == ("h8 i9 a1 b2 c3 d4", "standard")
    assert [record.black, record.white] == sorted(["ann", "bo"], reverse=black == "bo")
    assert record.claimed_winner == (BLACK if black == "ann" else WHITE)
    assert names(read_games(f"{turns} 1-0")[0]) == names(record)  # pasted with no tags


def test_playoks_passes_sizes_and_collections():
    first = TAGS.replace("61,15", "60,19") + "1. s19 -- 2. a1 1/2-1/2\n\n"
    second = TAGS + "1. h8 i9 2. a1 black 0-1\nThanks!\n"
    big, swapped = read_games(first + second)
    assert (big.moves, big.claimed_result) == ([(0, 18), None, (18, 0)], "0")
    assert (swapped.black, swapped.claimed_winner) == ("bo", BLACK)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
@pytest.mark.parametrize("text", [C5, C5.lower(), C5.replace(";", "；\r\n ")])
def test_c5(text, encoding):
    [record] = read_games(f"棋谱：\n{text}\n".encode(encoding), "game.psq")
    [saved] = read_games(game_text(record))
    for each in (record, saved):
        assert (each.black, each.white, each.claimed_winner) == ("一队", "二队", WHITE)
        assert each.moves == [(7, 7), (6, 8), (14, 0)]
        assert each.details == {"DT": "2020.01.02 北京", "EV": "校赛"}


def test_a_damaged_c5_move_leaves_the_colours_alone():
    with pytest.warns(RecordWarning, match=r"line 2: 'W\(I,\)' is not a move"):
        [record] = read_games(C5.replace("W(I,9)", "\nW(I,)"))
    with pytest.warns(RecordWarning, match="out of turn"):
        assert record.game().moves == [(7, 7), None, (14, 0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[Site "PlayOK"]\n1. f5 d6 38-26', "line 1: .* not marked as Gomoku"),
        (TAGS + "1. h8 i9 2. jj 0-1", "line 6: 'jj' is not a move"),
        (TAGS + "1. h8 i9 2. a1 3. b2 0-1", "line 6: The number 3 does not fit"),
        (TAGS, "cut off"),
        (C5[:-1], "cut off"),
        ("{[C5][a][b];B(8,8)}", "is not a move"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(RecordError, match=cause):
        read_games(text)
