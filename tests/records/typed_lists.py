"""Scores the reader on typed_lists.txt. Run: python -m tests.records.typed_lists"""

import warnings
from collections import Counter
from pathlib import Path

from gomoku_lesson.records import RecordError, read_games

TEXT = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
CASES = [case.strip("\n").split("\n=> ") for case in TEXT.split("----\n")[1:]]


def summary(record):
    rule = [] if record.rule == "freestyle" else [record.rule]
    moves = map(record.move_name, record.moves)
    return " ".join(["{}x{}".format(*record.size), *rule, *moves])


def outcome(text, meant):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            records = read_games(text)
        except RecordError:
            return "message"
        for record in records:
            record.game()
    if " | ".join(map(summary, records)) == meant:
        return "as meant"
    return "message" if caught else "misread"


if __name__ == "__main__":
    print(Counter(outcome(*case) for case in CASES))
