from gomoku_lesson.classroom.results.alike import Pair, alike_pairs
from gomoku_lesson.editions.answers import teacher_source
from gomoku_lesson.lessons.built import exercise_cell, exercise_cells
from tests.classroom.helpers import RIGHT_BOARD
from tests.classroom.results.small_class import RIGHT_TURN, hand_in, mark

UNUSUAL = {
    "make_board": """def make_board(rows, cols):
    flat = [0 for spot in range(rows * cols)]
    return [flat[start * cols : start * cols + cols] for start in range(rows)]""",
    "whose_turn": """def whose_turn(board):
    flat = "".join(str(spot) for row in board for spot in row)
    return 2 if flat.count("1") - flat.count("2") == 1 else 1""",
}
DISGUISED = {
    name: code.replace("flat", "everything")
    .replace("spot", "p")
    .replace(":\n", ':\n    """All my own."""\n\n    # First the points\n')
    for name, code in UNUSUAL.items()
}
OWN = {"make_board": RIGHT_BOARD, "whose_turn": RIGHT_TURN}


def pairs_in(answers):
    return alike_pairs(answers, exercise_cells())


def test_new_names_and_comments_hide_nothing():
    found = pairs_in({"Ann": UNUSUAL, "Bo": OWN, "Cy": DISGUISED, "Di": {}})
    assert found == [Pair(("Ann", "Cy"), ["make_board", "whose_turn"])]


def test_one_short_answer_in_common_is_not_enough():
    assert not pairs_in({"Ann": UNUSUAL, "Bo": UNUSUAL | {"whose_turn": RIGHT_TURN}})


def test_one_long_answer_in_common_is():
    rules = "".join(
        f"\n    if len(game.moves) == {n}: return {n}, 7" for n in range(25)
    )
    player = {"my_player": "def my_player(game):" + rules}
    assert pairs_in({"Ann": player, "Bo": player})


def test_the_lessons_own_code_is_not_unusual():
    cells = {name: exercise_cell(name) for name in ("count_run", "five_in_list")}
    starters = {name: cell.starter for name, cell in cells.items()}
    worked = {name: teacher_source(cell.source) for name, cell in cells.items()}
    assert not pairs_in({"Ann": starters, "Bo": starters, "Cy": worked, "D": worked})


def test_what_many_have_is_not_unusual():
    assert len(pairs_in(dict.fromkeys("abcde", UNUSUAL))) == 10
    assert not pairs_in(dict.fromkeys("abcdef", UNUSUAL))


def test_only_the_teacher_sees_the_pair(tmp_path):
    for name, answers in {"Annika": UNUSUAL, "Bodhi": OWN, "Cyrus": DISGUISED}.items():
        hand_in(tmp_path / "in" / name / "01_board.ipynb", *answers.values())
    assert mark(tmp_path / "in", "--out", tmp_path / "out") == 0
    page = (tmp_path / "out/teacher.html").read_text(encoding="utf-8")
    before, pairs = page.split('<h2 id="alike">')
    assert "Annika · Cyrus" in pairs
    assert "Bodhi" not in pairs
    assert "flat[start" in pairs
    assert "everything[start" in pairs
    assert "flat[start" not in before
