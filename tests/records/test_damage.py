"""Damage costs only the part that it is in, and is always reported."""

import random
import warnings

import pytest

from gomoku_lesson import Game
from gomoku_lesson.records import RecordError, RecordWarning, game_text, read_games
from tests.records.helpers import names

pytestmark = pytest.mark.filterwarnings("error")

GOOD = "(;GM[4]SZ[15];B[hh];W[ig])\n"


def read_with_notes(data):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        records = read_games(data)
    return records, "\n".join(str(each.message) for each in caught)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(;B[hh];W[ig]\n;B[dxyz])", "'B[dxyz]' is not a point"),
        ("(;B[hh]\n---;W[ig])", "'---' does not belong"),
        ("(;B[hh]\n(a remark);W[ig])", "'(a remark)' does not belong"),
        ("(;B[hh]\n] oops W[ig])", "'] oops' does not belong"),
        ("(;B[hh];W[ig]\n;[aa])", "'[aa]' does not belong"),
        ("(;B[hh](;W[ig])\n;B[jj])", "'B' does not belong"),
        ("(;B[hh];W[ig])\n;B[aa])", "'B[aa]' is outside any game"),
        ("(;B[hh];W[ig])\n(;GM", "'(;GM' is outside any game"),
    ],
)
def test_the_sound_moves_open(text, cause):
    [record], notes = read_with_notes(text)
    assert names(record) == "h8 i9"
    assert notes.startswith(f"text, line 2: {cause}")


def test_the_comment_on_a_damaged_move_goes_with_it():
    [record], _notes = read_with_notes("(;B[hh]C[mine];W[?]C[lost]REFEREE[win])")
    assert (record.move_comments, record.overruled) == ({1: "mine"}, {})


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    "damaged",
    [
        *("(;GM[4];B[aa];W[bb]", "(;GM[4];B[aa];W[b", "(;GM[4]C[cut", "(;SZ[big])"),
        *(
            ";GM[4];B[aa])",
            "(;GM[4];B[aa](;W[bb])",
            "(;B[a1])",
            "(;RU[Japanese]SZ[19])",
        ),
    ],
)
def test_the_other_games_of_a_collection_open(damaged, place):
    records, notes = read_with_notes(GOOD * place + damaged + "\n" + GOOD * (2 - place))
    assert list(map(names, records)) == ["h8 i9"] * 2
    assert notes.startswith(f"text, line {place + 1}: ")


def test_an_unclosed_game_among_games_that_are_only_moves():
    records, notes = read_with_notes("(;B[aa];W[bb]\n" + "(;B[hh];W[ig])\n" * 2)
    assert list(map(names, records)) == ["h8 i9"] * 2
    assert notes.startswith("text, line 1: This game has no closing bracket")


def written(game, format):
    points = [(chr(97 + col), 15 - row) for row, col in game.moves]
    if format == "c5":
        moves = (f"{'BW'[i % 2]}({c},{r})" for i, (c, r) in enumerate(points))
        return "{[C5][a][b][?];" + ";".join(moves) + "}\n"
    if format == "playok":
        moves = (
            f"{i // 2 + 1}. " * (i % 2 == 0) + f"{c}{r}"
            for i, (c, r) in enumerate(points)
        )
        return '[Site "PlayOK"]\n[GameType "61,15"]\n' + " ".join(moves) + " 1-0\n"
    return game_text(game, format)


def random_game(chance):
    return Game.from_moves(chance.sample(Game().empty_points(), 8))


@pytest.mark.parametrize("format", ["sgf", "psq", "c5", "playok"])
def test_a_game_cut_anywhere_never_costs_its_neighbours(format):
    chance = random.Random(1)
    games = [random_game(chance) for _game in range(3)]
    before, whole, after = (written(game, format) for game in games)
    for length in range(len(whole)):
        records, notes = read_with_notes(f"{before}{whole[:length]}\n{after}")
        assert [records[0].moves, records[-1].moves] == [games[0].moves, games[2].moves]
        is_whole = records[1].moves == games[1].moves
        assert notes or is_whole or length < 20, whole[:length]  # before any move


@pytest.mark.parametrize("format", ["sgf", "c5"])
def test_damaged_moves_never_change_the_colour_of_the_others(format):
    chance = random.Random(2)
    for _attempt in range(60):
        game = random_game(chance)
        head, *nodes = (
            written(game, format).replace(";B", "|B").replace(";W", "|W").split("|")
        )
        expected = game.board.copy()
        for index in chance.sample(range(8), chance.randint(1, 3)):
            node, junk = nodes[index], chance.choice(["?", "xyz", "999", "é"])
            nodes[index] = node[:3] + junk + node[3:]
            expected[game.moves[index]] = 0
        [record], notes = read_with_notes(";".join([head, *nodes]))
        assert "left out" in notes
        with warnings.catch_warnings(action="ignore", category=RecordWarning):
            assert (record.game().board == expected).all()


@pytest.mark.parametrize("control", "\0\a\b\x0e\x1a\x1f")
def test_a_control_character_is_a_space(control):
    [record] = read_games(f"(;GM[4]C[a{control}b];B[hh]{control};W[ig])".encode())
    assert (record.comment, names(record)) == ("a b", "h8 i9")
    assert names(read_games(f"h8 i9 j10 k11{control}")[0]) == "h8 i9 j10 k11"


def test_many_control_characters_are_binary_data():
    with pytest.raises(RecordError, match="binary"):
        read_games((GOOD * 4).encode() + bytes(range(20)))


# The second bytes of 表, ソ, 能, 許, 功 and 蓋 are "\", and those of ゾ and 包 are "]".
NAMES = [
    ("Shift_JIS", "shift_jis", "山田太郎", "表"),
    ("shift-jis", "cp932", "髙橋ソ", "能ゾ"),
    ("Big5", "big5", "許功蓋", "包"),
    ("BIG5", "big5", "張三", "李四"),
    ("GB2312", "gbk", "王", "约翰·李"),
    ("EUC-KR", "euc_kr", "김민수", "최"),
    ("windows-1251", "cp1251", "Иванов", "Ольга"),
    # These declarations are false.
    ("Shift_JIS", "utf-8", "山田", "José"),
    ("ISO-8859-1", "gbk", "张三", "李四"),
    ("UTF-8", "gbk", "张三", "李四"),
    ("nonsense", "gbk", "张三", "李四"),
]


def test_declared_charsets_alone_and_joined_into_one_file():
    files = [
        f"(;CA[{declared}]PB[{black}]PW[{white}];B[hh];W[ig])\n".encode(encoding)
        for declared, encoding, black, white in NAMES
    ]
    expected = [(black, white, "h8 i9") for *_charsets, black, white in NAMES]
    for records in (
        [read_games(each)[0] for each in files],
        read_games(b"".join(files)),
    ):
        assert [(each.black, each.white, names(each)) for each in records] == expected
