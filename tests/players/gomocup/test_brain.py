import subprocess
import sys

import pytest

from gomoku_lesson import Game
from gomoku_lesson.players import classic
from gomoku_lesson.players.gomocup import Engine, brain


def talk(script):
    return list(brain.Brain(["INFO timeout_turn 0", *script.split(";")]).answers())


def board(own, theirs):
    stones = [f"{p},1" for p in own.split()] + [f"{p},2" for p in theirs.split()]
    return ";".join(["BOARD", *stones, "DONE"])


def test_the_commands_that_are_not_moves():
    about, *rest = talk("ABOUT;;start 20;INFO colour red;RESTART;DANCE 1;END;ABOUT")
    assert about.startswith('name="gomoku-lesson", version="')
    assert rest == ["OK", "OK", "UNKNOWN DANCE"]


def test_x_runs_along_the_width():
    four = board("11,1 11,2 11,3 11,4", "11,0 0,0 2,0 4,0")
    assert talk(f"RECTSTART 12,6;{four}") == ["OK", "11,5"]


def test_takeback_and_play_change_the_position():
    answers = talk("START 15;PLAY 3,4;TAKEBACK 3,4;TAKEBACK 3,4;BEGIN;TURN 7,7")
    assert answers[:3] == ["OK", "3,4", "OK"]
    assert answers[3:] == [
        "ERROR There is no stone on 3,4.",
        "7,7",
        "ERROR 7,7 is not an empty point.",
    ]


@pytest.mark.parametrize(("rule", "expected"), [(0, "3,0"), (1, "4,9"), (4, "4,9")])
def test_six_in_a_row_wins_only_in_freestyle(rule, expected):
    position = board("0,0 1,0 2,0 4,0 5,0", "0,9 1,9 2,9 3,9 14,14")
    assert talk(f"START 15;INFO rule {rule};{position}") == ["OK", expected]


def test_under_renju_white_may_play_six():
    stones = "0,9,2;0,0,1;1,9,2;1,0,1;2,9,2;2,0,1;3,9,2;4,0,1;9,9,2;5,0,1;14,14,2"
    assert talk(f"START 15;INFO rule 4;BOARD;{stones};DONE") == ["OK", "3,0"]


@pytest.mark.parametrize(
    "script",
    [
        *("START 2", "START 99", "START x", "RECTSTART 9", "TURN 15,0", "TURN -1,0"),
        *("TURN 1", "BOARD;1,1,1;1,1,2;DONE", "BOARD;1,1,3;2,2,1;DONE", "BOARD;?;DONE"),
        *(
            "INFO rule 8;BEGIN;INFO rule 0",
            "INFO timeout_turn x;BEGIN;INFO timeout_turn 0",
        ),
        board("0,0 1,0 2,0 3,0 4,0", ""),
    ],
)
def test_a_bad_command_gets_one_error_and_changes_nothing(script):
    started, error, move = talk(f"START 15;{script};BEGIN")
    assert (started, error.split()[0], move) == ("OK", "ERROR", "7,7")


@pytest.mark.parametrize(
    ("script", "sent"),
    [
        ("start 15 15", "'15 15'"),
        ("START 15,15", "'15,15'"),
        ("START", "''"),
        ("RECTSTART 99,9", "99,9"),
        ("START 15;TURN 7 7", "'7 7'"),
        ("START 15;BOARD;07, 99,1;DONE", "07, 99"),
    ],
)
def test_an_error_quotes_what_was_sent(script, sent):
    error = talk(script)[-1]
    assert error.startswith("ERROR")
    assert f" {sent}" in error


def test_a_move_before_start():
    assert talk("BEGIN") == ["ERROR Send START first."]


def test_swap2():
    _ok, offer, reply = talk("START 15;SWAP2BOARD;DONE;SWAP2BOARD;7,7;8,7;9,9;DONE")
    assert len(set(offer.split())) == 3
    assert reply.count(",") == 1
    assert reply not in ("7,7", "8,7", "9,9")


@pytest.mark.parametrize(
    ("info", "least", "most"),
    [
        ("timeout_turn 5000", 4, 5),
        ("timeout_turn 0", 0, 0.01),
        ("timeout_turn 5000;INFO timeout_match 90000;INFO time_left 2000", 0.01, 0.2),
        ("timeout_turn 5000;INFO time_left -20", 0, 0.01),
        ("timeout_turn 5000;INFO timeout_match 20000", 0.5, 1),
        ("timeout_turn 5000;INFO timeout_match 0;INFO time_left 0", 4, 5),
        ("timeout_turn 5000;INFO time_left 2147483647", 4, 5),
    ],
)
def test_the_time_given_to_the_search(monkeypatch, info, least, most):
    budgets = []

    def searcher(seconds=None, nodes=None):
        budgets.append(seconds)
        return classic

    monkeypatch.setattr(brain, "Searcher", searcher)
    talk(f"START 15;INFO {info};TURN 7,7")
    assert least < budgets[-1] < most


def test_the_program_takes_any_line_ends_and_loads_no_drawing_code():
    code = (
        "import sys; from gomoku_lesson.players.gomocup.brain import main; main();"
        "assert not {'matplotlib', 'ipywidgets', 'IPython'} & set(sys.modules)"
    )
    script = b"START 20\r\nINFO folder C:\\\xd6\xd0\r\n\r\nBEGIN\n"
    done = subprocess.run(
        [sys.executable, "-c", code], input=script, capture_output=True
    )
    assert (done.returncode, done.stdout.split()) == (0, [b"OK", b"10,10"]), done.stderr


def test_the_installed_command_plays_a_whole_game():
    game = Game(9)
    with Engine("pbrain-gomoku-lesson", seconds=0, grace=10) as engine:
        while not game.is_over:
            game.play((classic if len(game.moves) % 2 else engine)(game))
    assert len(game.moves) >= 9
