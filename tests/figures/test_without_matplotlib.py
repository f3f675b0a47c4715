import subprocess
import sys

PROGRAM = """
import sys

sys.modules["matplotlib"] = sys.modules["PIL"] = None  # importing them now fails
from gomoku_lesson import Game, GomokuError, figures, play, wins_array

game = Game.from_moves("h8")
sheet = figures.blank_boards(2, size=3)
sheet.axes[1].plot([0, 1], [0, 1], "o-")
for shown in (
    game,
    play(game, folder=None),
    figures.draw_layers(wins_array(3, 3)),
    figures.draw_bars([1, 2], "x", "y"),
    figures.draw_learning([0], [50], [0] * 8),
    figures.side_by_side(figures.draw_array(game), figures.draw_tree([1, 2])),
    sheet,
):
    print(shown._repr_mimebundle_()[0]["text/html"])
for save in (
    lambda: figures.draw_board().save("board.png"),
    lambda: figures.draw_board().png(),
    lambda: figures.save_gif(game, "game.gif"),
):
    try:
        save()
    except GomokuError as error:
        print(error)
"""


def test_a_picture_is_its_words_and_saving_it_says_why_not(tmp_path):
    command = [sys.executable, "-c", PROGRAM]
    said = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8").splitlines()
    assert ["needs matplotlib" in line for line in said] == [True] * 10
    assert "Black: h8." in said[0]
    assert "8 layers of 3 by 3" in said[2]
