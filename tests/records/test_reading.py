import warnings

import pytest

from gomoku_lesson import BLACK, WHITE
from gomoku_lesson.records import (
    RecordError,
    RecordWarning,
    load_games,
    read_games,
    reading,
)
from tests.records.helpers import names

pytestmark = pytest.mark.filterwarnings("error")

MOVES = "h8 i9 a1 j10"
SGF = "(;GM[4]SZ[15]PB[张三]PW[李四]\n;B[hh];W[ig]\n;B[ao];W[jf])\n"
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n1,15,0\n10,6,5\n张三\n李四\n-1\n"
TEXT = "张三对李四\nh8 i9 a1 j10\n"


def full_width(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)


@pytest.mark.parametrize("text", [SGF, PSQ, TEXT])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-be"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(text, encoding, line_end):
    [record] = read_games(text.replace("\n", line_end).encode(encoding))
    assert names(record) == MOVES
    assert record.black == ("" if text is TEXT else "张三")


@pytest.mark.parametrize("text", [SGF, PSQ, TEXT])
@pytest.mark.parametrize(
    "change",
    [
        str.upper,
        str.lower,
        full_width,
        lambda text: f"Dear teacher (hello; again),\n\n{text}\nThanks [Tom] :)\n",
        lambda text: text.replace("\n", " \t\n\n"),
        str.strip,
    ],
)
def test_as_people_type_and_send_it(text, change):
    assert [names(record) for record in read_games(change(text))] == [MOVES]


@pytest.mark.parametrize("text", [SGF, PSQ, TEXT])
def test_files_joined_end_to_end(text):
    records = read_games(text.encode("utf-8-sig") * 3)
    assert [names(record) for record in records] == [MOVES] * 3


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[1];B[hh];W[ig];B[ao];W[jf])",
        "(;GM[5]5A[gg][hh]KM[]RU[];;B[hh];W[ig];B[ao];W[jf];)\n---",
        "(;B[hh]W[ig]B[ao]W[jf])",
        "(;SZ[15];B[hh](;W[ig](;B[ao];W[jf])(;B[aa]))(;W[bb];B[cc]))",
        r"(;C[a \] and ;B[aa\] \\];B[hh];W[ig]；B[ao];White[jf])",
        "(;GM[4];QPR[hh,ig,ao];QSLW[jf])",
        "(;B[hh]" + "(;" * 50_000 + "W[ig];B[ao];W[jf]" + ")" * 50_001,
        "Piskvorky 15x15, 0:0, 0\n8,8\n9,7\n1,15\n10,6\n0",
        "h8i9a1j10",
        "H8, I9；A1、J10。",
        "1. h8 2. i9 3. a1 4. j10",
        "1.h8 i9\n2.a1 j10 1-0",
        "1 h8\n2 i9\n\n3 a1\n4 j10",
        "1) h8 2) i9 3) a1\n4) j10",
        "h8\ni9\na1\nj10",
        "h8\n\ni9\n\na1\n\nj10",
        "h8-i9 -> a1 (a blunder) j10  # then k11?",
        '["h8", "i9", "a1", "j10"]',
        "Game 3: Black h8, White i9, B: a1, W: j10",
        "黑1：h8 白2：i9 黑3：a1 白4：j10",
        "1. 黑h8\n2. 白i9\n3. 黑a1\n4. 白j10",
    ],
    ids=lambda text: text[:40],
)
def test_spellings_of_one_game(text):
    [record] = read_games(text)
    assert (record.size, names(record)) == ((15, 15), MOVES)


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("h8 i9 j10\nh8 h9 h7", ["h8 i9 j10", "h8 h9 h7"]),
        ("h8 i9 j10\n\na1 b2 c3", ["h8 i9 j10", "a1 b2 c3"]),
        ("1. h8 i9 j10\n2. a1 b2 c3", ["h8 i9 j10", "a1 b2 c3"]),
        ("1. h8 2. i9\n1. a1 2. b2", ["h8 i9", "a1 b2"]),
        ("h8\ni9\n\na1\nb2", ["h8 i9", "a1 b2"]),
        (
            "a1 b1 a2 b2 a3 b3 a4 b4 a5\nh8 i9 j9",
            ["a1 b1 a2 b2 a3 b3 a4 b4 a5", "h8 i9 j9"],
        ),
        ("h8 pass i9 -- j10", ["h8 pass i9 pass j10"]),
    ],
)
def test_where_one_move_list_ends(text, games):
    assert [names(record) for record in read_games(text)] == games


@pytest.mark.parametrize(
    ("text", "moves", "note"),
    [
        ("h8 i9 j10\na1 b2 c3", "h8 i9 j10 a1 b2 c3", "Lines 1 to 2 were read as one"),
        ("h8 i9 j10\na1 b2 h8", "h8 i9 j10 a1 b2 h8", "Lines 1 to 2 were read as one"),
        ("h8 i9 t20", "h8 i9 t20", "20x20 is used"),
        ("(;B[hh];W[ss])", "h12 s1", "19x19 is used"),
        (
            "Played in room b2 today\nh8 i9",
            "h8 i9",
            "line 1: 'played in room b2 today'",
        ),
        ("h8 i9 j10 oops", "h8 i9 j10", "'oops' is not a move"),
        ("h8\noops\ni9", "h8 i9", "line 2: 'oops' is not a move"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n", "h8", "cut off"),
        ("(;B[hh];AW[aa])", "h8", "after the last move"),
    ],
)
def test_a_guess_or_a_skip_is_never_silent(text, moves, note):
    with pytest.warns(RecordWarning, match=note):
        [record] = read_games(text)
    assert names(record) == moves


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", 1, "empty"),
        (b" \r\n", 1, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), 1, "binary"),
        ("Dear diary,\nit rained.", 1, "no game here"),
        ("<h1>News</h1>\n<p>None</p>", 1, "no game here"),
        ("import os\n" * 30 + "x1\n" + "print(os)\n" * 30, 1, "no game here"),
        ("(;SZ[15]\n;B[hh];W[i", 2, "cut off"),
        ("(;SZ[15]\n\n;B[h8];W[i9])", 3, r"'B\[h8\]' is not a point"),
        (";B[hh]\n;W[ii])", 1, "outside any game"),
        ("(;\nSZ[52])", 2, "size 52"),
        ("(;SZ[big])", 1, "Cannot read"),
        ("(;SZ[9]AB[oo])", 1, "off the board"),
        ("(;RU[renju]CONNECT[4])", 1, "only for five"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,", 3, "not a whole move"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,1", 3, "cut off"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n7", 3, "not a whole move"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\noops\n9,9,0\n-1", 3, "not a whole move"),
        ("Piskvorky 99x99, 0:0, 0\n-1", 1, "size"),
        ("h8 i9\nj10 kk1 a1", 2, "'kk1' is not a move"),
        ("h8 i9 j", 1, "'j' is not a move"),
        ("h8 i9 (j9 k9) j10", 1, "is not a move"),
        ('<game bresult="1"><move>h8 h9</move></game>', 1, "RIF XML"),
        ("15\n15\n2\n7 7\n8 8\n", 1, "Yixin"),
        ("one\ntwo\n7,7,0\n8,8,0\n", 1, r"\.rec"),
        (b"\xffRenLib\xff\x03\x00" + b"\xff" * 10 + b"\x78\x40", 1, "RenLib"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_errors_name_the_file_the_place_and_the_cause(data, line, cause):
    with pytest.raises(RecordError, match=f"^mine, line {line}: .*{cause}"):
        read_games(data, "mine")


def test_a_binary_pos_file_is_named():
    with pytest.raises(RecordError, match=r"binary \.pos"):
        read_games(bytes([10, 112, 113, 97, 98, 99, 100, 101, 102, 103, 104]), "a.pos")


@pytest.mark.parametrize("text", [SGF, PSQ])
def test_a_file_cut_anywhere_among_its_moves_never_opens_quietly(text):
    for length in range(text.index("-1") if text is PSQ else text.index(")")):
        with pytest.raises((RecordError, RecordWarning)):
            read_games(text[:length])


def test_missing_files_folders_and_the_size_limit(tmp_path, monkeypatch):
    for path in (tmp_path / "gone.sgf", tmp_path):
        with pytest.raises(RecordError, match="Cannot open"):
            load_games(path)
    monkeypatch.setattr(reading, "MAX_BYTES", 5)
    (tmp_path / "a.txt").write_bytes(b"h8 i9")
    assert names(load_games(tmp_path / "a.txt", size=9)[0]) == "h8 i9"
    (tmp_path / "a.txt").write_bytes(b"h8 i10")
    with pytest.raises(RecordError, match="larger than 50 MB"):
        load_games(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("癩乗", "gbk"),
        ("José", "cp1252"),
        ("Müller", "cp1252"),
        ("Ö", "utf-8"),
        ("王", "gbk"),
    ],
)
def test_a_name_whose_bytes_could_pass_for_brackets(name, encoding):
    [record] = read_games(f"(;CA[UTF-8]PB[{name}];B[hh];W[ig])".encode(encoding))
    assert (record.black, names(record)) == (name, "h8 i9")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("C[Zoë]", "cp1252"), ("PB[丁踈]PW[敏羂]", "gbk"), ("C[unclosed", "ascii")],
)
def test_a_move_swallowed_by_a_lost_bracket_is_named(text, encoding):
    with pytest.warns(RecordWarning, match=r"line 1: The move W\[ig\] is inside"):
        read_games(f"(;GM[4]SZ[15];B[hh]{text};W[ig];B[aa])".encode(encoding))


def test_the_limit_on_games(monkeypatch):
    monkeypatch.setattr(reading, "MAX_GAMES", 2)
    assert len(read_games(SGF * 2)) == 2
    with pytest.raises(RecordError, match="more than 2 games"):
        read_games(SGF * 3)


def test_tt_is_a_pass_only_where_it_is_no_point():
    assert read_games("(;SZ[19];B[tt];W[])")[0].moves == [None, None]
    assert read_games("(;SZ[20];B[tt];W[])")[0].moves == [(19, 19), None]


def test_set_up_stones():
    [record] = read_games("(;SZ[9:6]AB[aa:bb]AW[if];AE[ab]PL[W])")
    assert record.setup == {(0, 0): BLACK, (0, 1): BLACK, (1, 1): BLACK, (5, 8): WHITE}
    assert (record.size, record.game().to_move) == ((6, 9), WHITE)


def test_the_claimed_result_is_kept_apart_from_the_board():
    moves = "".join(f";B[{col}a];W[{col}b]" for col in "abcd") + ";B[ea]"
    [record] = read_games(f"(;RE[W+R]RU[Soosyrv-8]PB[<b>]{moves})")
    assert (record.claimed_winner, record.game().winner) == (WHITE, BLACK)
    assert repr(record) == (
        "<Record '<b>' - '', 15x15 renju, moves=9 (a15 a14 b15 b14 ...), "
        "claimed_result='W+R'>"
    )


@pytest.mark.parametrize(
    ("last", "name", "claim"),
    [("2", "0_3_10_1.psq", "B+"), ("2", "renamed.psq", None), ("0", "a.psq", "0")],
)
def test_the_judges_digit_is_not_a_colour(last, name, claim):
    [record] = read_games(f"{PSQ}{last},Standard2\n", name)
    assert (record.claimed_result, record.rule) == (claim, "standard")


@pytest.mark.parametrize(
    ("text", "played", "warning"),
    [
        ("h8 i9 h8", 2, r"move 3 of 3 \(h8\). That point already holds"),
        ("(;SZ[9];B[aa];W[ja];B[bb])", 1, r"move 2 of 3 \(j9\). That point is off"),
        ("Piskvorky 15x15\n8,8\n0,1\n-1", 1, "move 2 of 2 .* off the board"),
        ("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5", 9, "move 10 of 10 .* already over"),
        ("(;B[aa];AE[aa];W[bb])", 1, "move 2 of 2 .* by hand"),
        ("(;B[aa];B[bb];W[cc])", 4, "Move 2 is out of turn"),
    ],
)
def test_a_game_opens_up_to_its_illegal_move(text, played, warning):
    [record] = read_games(text)
    with pytest.warns(RecordWarning, match=warning):
        assert len(record.game().moves) == played


def test_another_rule_can_be_asked_for():
    [record] = read_games("a1 a9 b1 b9 c1 c9 e1 e9 f1 g9 d1")
    winners = [record.game(rule).winner for rule in (None, "standard", "renju")]
    assert winners == [BLACK, None, WHITE]


def test_many_notes_are_summed_up():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        read_games("h8 i9 j10 oops\n\n" * 100)
    assert len(caught) == 6
    assert "95" in str(caught[-1].message)
