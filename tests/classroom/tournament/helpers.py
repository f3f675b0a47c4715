"""Small classes, and tournaments between them."""

import csv

from gomoku_lesson.cli import main

CLASSIC = """from gomoku_lesson.players import classic
def my_player(game):
    return classic(game)
"""
FIRST_FREE = "def my_player(game):\n    return game.empty_points()[0]\n"


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else content.encode()
        (folder / name).write_bytes(data)
    return folder


def arguments(hand_ins, out, *options, sandbox=False):
    quick = ["--levels", "none", "--openings", "1", "--jobs", "1", "--move-limit", "20"]
    quick += [] if sandbox else ["--no-sandbox"]
    return ["tournament", str(hand_ins), "--out", str(out), *quick, *map(str, options)]


def hold(hand_ins, out, *options, sandbox=False):
    """The rows of the standings, by name."""
    assert main(arguments(hand_ins, out, *options, sandbox=sandbox)) == 0
    with (out / "standings.csv").open(encoding="utf-8-sig") as table:
        return {row["name"]: row for row in csv.DictReader(table)}
