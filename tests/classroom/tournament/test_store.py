"""tournament.jsonl: as the last release wrote it, and damaged."""

import json
from pathlib import Path

import pytest

from gomoku_lesson import Game
from gomoku_lesson.classroom.tournament.store import HEADING, NAME, Store
from gomoku_lesson.players.matches.one_game import Pairing
from tests.classroom.helpers import notebook_text
from tests.classroom.tournament.helpers import hand_in, hold

RELEASED = (Path(__file__).parents[2] / "released" / NAME).read_bytes()
LINE = json.loads(RELEASED.splitlines()[3])
PAIRING = Pairing("a", "b", 1, Game.from_moves(LINE["moves"].split()[:4]), 0, 20)


def stored(folder, data):
    (folder / NAME).write_bytes(data)
    return Store(folder)


def test_a_tournament_of_the_last_release_goes_on(tmp_path, capsys):
    files = {
        "in/Ann/my_gomoku.py": "import brain\r\ndef my_player(game):\r\n"
        "    return game.empty_points()[brain.N]\r\n",
        "in/Ann/brain.py": "N = 0\n",
        "in/Ann/notes.md": "1\n",
        "in/Ann/a.json": "{}\n",
        "in/Bo/bo.py": "def my_player(game):\n    return 0, 14\n",
        "in/Cy/13.ipynb": notebook_text(
            "from gomoku_lesson.players import classic\nmy_player = classic"
        ),
        f"out/{NAME}": RELEASED[:-40],
    }
    hand_in(tmp_path, files)
    rows = hold(tmp_path / "in", tmp_path / "out")
    assert "kept from before: 5.\nGames to play: 1." in capsys.readouterr().out
    wins = {name: row["wins"] for name, row in rows.items()}
    assert wins == {"Cy": "4", "Ann": "2", "Bo": "0"}


def test_a_cut_first_line_costs_no_game(tmp_path):
    games = RELEASED.removeprefix(HEADING)
    for cut in range(len(HEADING) + 1):
        assert len(stored(tmp_path, HEADING[:cut] + games)) == 6
        assert len(stored(tmp_path, HEADING[cut:] + games)) == 6
        assert len(stored(tmp_path, HEADING[:cut])) == 0


def test_a_text_editor_costs_no_game(tmp_path):
    edited = b"\xef\xbb\xbf" + RELEASED.replace(b"\n", b"\r\n") + b"\r\n"
    assert len(stored(tmp_path, edited)) == 6


@pytest.mark.parametrize(
    "change",
    [
        {"moves": ""},
        {"moves": 5},
        {"moves": ["e6"]},
        {"moves": "e6 e6"},
        {"moves": "e6 i5 g6 k5 a15"},
        {"moves": "a1 b1 c1 d1", "forfeit": "Another opening."},
        {"moves": "e6 i5 g6 k5", "forfeit": 7},
        {"moves": "e6 i5 g6 k5", "forfeit": ""},
        {"forfeit": "After the game was won."},
        {"terms": None},
    ],
)
def test_a_malformed_line_is_no_game(tmp_path, change):
    def found(*lines):
        data = b"\n".join([HEADING, *(json.dumps(each).encode() for each in lines)])
        return stored(tmp_path, data).find(PAIRING, LINE["terms"])

    assert found(LINE | change) is None
    assert found(LINE | change, LINE).winner == found(LINE, LINE | change).winner == 2


@pytest.mark.parametrize("junk", [b"[" * 99_999, b"\xff\xfe\0", b"null", b"1" * 9999])
def test_junk_among_the_lines_is_passed_over(tmp_path, junk):
    assert len(stored(tmp_path, RELEASED + b"\n" + junk)) == 6
