"""The lines of the game that count as the learner's."""

import json
from pathlib import Path

from gomoku_lesson.editions.answers import teacher_source
from gomoku_lesson.program.authorship import authorship
from gomoku_lesson.source.statements import split

RELEASED = Path(__file__).parents[1] / "released/second_lessons.json"
MAIN = 'if __name__ == "__main__":\n    wins_array(3, 3, 3)\n'


def test_the_lines_that_an_older_starter_gave_are_the_courses():
    cells = json.loads(RELEASED.read_bytes())["03_wins_diagonals"]["cells"]
    [answer] = (x["source"] for x in cells if "def wins_array" in x["source"])
    function = teacher_source(answer).partition("\ncheck(")[0]
    assert authorship(split(function + MAIN)).yours == {"wins_array": 2}
