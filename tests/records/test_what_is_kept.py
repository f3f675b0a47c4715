import pytest

from gomoku_lesson import BLACK, Game, set_language
from gomoku_lesson.records import (
    Record,
    RecordError,
    RecordWarning,
    game_text,
    read_games,
)
from gomoku_lesson.records.writing import game_bytes

pytestmark = pytest.mark.filterwarnings("error")

FINAL = (
    "(;FF[4]GM[4]SZ[15]PB[Ada]PW[Bo]RE[W+R]C[Club final]EV[杯赛]DT[2024-05-01]BR[3d]"
    ";B[hh]C[the centre];W[ig]C[a \\] and\na new line])"
)


def reopened(game):
    [record] = read_games(game_bytes(game))
    return record


def test_a_record_opened_and_saved_keeps_all_that_it_said():
    [record] = read_games(FINAL)
    again = reopened(record.with_game(record.game()))
    assert again == record == reopened(record)
    assert (again.black, again.claimed_result, again.comment) == (
        "Ada",
        "W+R",
        "Club final",
    )
    assert again.details == {"EV": "杯赛", "DT": "2024-05-01", "BR": "3d"}
    assert again.move_comments == {1: "the centre", 2: "a ] and\na new line"}


def test_playing_on_keeps_only_what_is_still_true():
    [record] = read_games(FINAL)
    game = record.game()
    game.undo()
    game.play("a1")
    changed = record.with_game(game)
    assert (changed.white, changed.details) == ("Bo", record.details)
    assert (changed.claimed_result, changed.move_comments) == (None, {1: "the centre"})


def test_a_comment_follows_its_move_past_an_added_pass():
    [record] = read_games("(;B[aa]C[one];B[bb]C[two])")
    with pytest.warns(RecordWarning, match="out of turn"):
        assert reopened(record).move_comments == {1: "one", 3: "two"}


def test_extras_come_back_and_have_a_version():
    record = Record.of(Game.from_moves("h8", rule="renju"))
    record.extras = {"black": "", "white": "我的:棋手[1]\\", "cell": "a\nb"}
    assert reopened(record) == record
    newer = game_text(record).replace("LESSON[1]", "LESSON[2]")
    with pytest.warns(RecordWarning, match="newer version"):
        [record] = read_games(newer)
    assert (record.moves, record.rule, record.extras) == ([(7, 7)], "renju", {})


def test_a_referees_verdicts_come_back():
    game = Game(referee=lambda board, row, col, color: (row, col) == (0, 0))
    for move in ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "b4", "l8", "b9", "a15"]:
        game.play(move)
    again = reopened(game).game()
    assert (again.moves, again.winner) == (game.moves, BLACK)
    assert again.overruled == {9: False, 11: True}


@pytest.mark.parametrize(
    ("result", "english", "chinese"),
    [
        ("B+", "Black wins.", "黑方胜。"),
        ("B+1.0", "Black wins.", "黑方胜。"),
        ("w+Resign", "White wins: Black resigned.", "白方胜：黑方认输。"),
        ("B+T", "Black wins: White ran out of time.", "黑方胜：白方超时。"),
        ("W+F", "White wins: Black forfeited.", "白方胜：黑方被判负。"),
        ("0", "A draw.", "和棋。"),
        ("Draw", "A draw.", "和棋。"),
        ("Void", "No result.", "没有结果。"),
        ("0-1", "The second player wins.", "后手胜。"),
        ("黑中盘胜", "黑中盘胜", "黑中盘胜"),
        ("", "", ""),
    ],
)
def test_results_in_words(result, english, chinese):
    [record] = read_games(f"(;RE[{result}];B[hh])")
    assert record.describe_result() == english
    set_language("zh")
    assert record.describe_result() == chinese


@pytest.mark.parametrize(
    "root", ["GM[1]SZ[19]KM[6.5]RU[Japanese]", "KM[6.5]RU[Japanese]", "RU[Chinese]"]
)
def test_a_game_of_go_is_refused_by_name(root):
    with pytest.raises(RecordError, match=r"a game of Go, not Gomoku.*RU\["):
        read_games(f"(;{root};B[pd];W[dp])")


@pytest.mark.parametrize(
    "root", ["GM[1]SZ[15]KM[6.5]RU[Japanese]", "GM[1]SZ[19]KM[7.5]", "SZ[9]HA[2]"]
)
def test_what_may_be_go_opens_with_a_word(root):
    with pytest.warns(RecordWarning, match="may be a game of Go"):
        read_games(f"(;{root};B[hh];W[ig])")


@pytest.mark.parametrize(
    "root",
    ["GM[1]SZ[19]", "GM[1]KM[0.00]HA[0]", "KM[]RU[]", "GM[5]KM[5.5]", "KM[6.5]RU[RIF]"],
)
def test_gomoku_saved_by_a_go_program_opens_quietly(root):
    assert len(read_games(f"(;{root};B[hh];W[ig])")[0].moves) == 2


@pytest.mark.parametrize(
    "text", ["z99 y77", "pass h0", "(;SZ[9];B[oo])", "Piskvorky 15x15\n0,0\n-1"]
)
def test_a_file_that_would_leave_the_board_empty_is_refused(text):
    with pytest.raises(RecordError, match=r"the first move, .*, is off the \d+x\d+"):
        read_games(text)


def test_a_warning_names_the_rule_in_chinese():
    set_language("zh")
    with pytest.warns(RecordWarning, match="按无禁手规则"):
        read_games("a1 b1 a2 b2 a3 b3 a4 b4 a5 b5")[0].game()
