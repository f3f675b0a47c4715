"""Lesson 06: buttons and callbacks."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_board
from gomoku_lesson.language import N_

HANDING_OVER = Prediction(
    id="handing_over",
    lesson=6,
    question=N_(
        "We run this code, and nobody touches the button. How many times is the word "
        "printed?"
    ),
    code=(
        "def greet(button):\n"
        '    print("hello")\n\n'
        "button = Button()\n"
        "button.on_click(greet)"
    ),
    answer=0,
    why=N_(
        "`greet` has no brackets after it, so we do not call it. We only hand it over. "
        "The cell ends, and the button calls the function later, once for each click."
    ),
)
BUTTON_FIFTEEN = Prediction(
    id="button_fifteen",
    lesson=6,
    question=N_(
        "This board is 24 buttons, numbered row after row from 0 at the top left. "
        "Which one is button 15?"
    ),
    position=Game((4, 6)),
    answer=[(2, 3)],
    why=N_(
        "Two full rows of six use up 12 numbers, and 3 are left over. So it is in row "
        "2 and column 3."
    ),
    after=lambda: draw_board(
        (4, 6),
        notes={divmod(n, 6): str(n) for n in range(24)},
        rings=[(2, 3)],
        inches=3.8,
    ),
)
LATE_BINDING = Prediction(
    id="late_binding",
    lesson=6,
    question=N_(
        "We make three functions in a loop, and then call the first. What does it "
        "print?"
    ),
    code=(
        "callbacks = []\n"
        "for col in range(3):\n"
        "    def report():\n"
        "        print(col)\n"
        "    callbacks.append(report)\n"
        "\n"
        "callbacks[0]()"
    ),
    answer=2,
    why=N_(
        "A function looks up `col` when it runs, and by then the loop has finished. "
        "All three share that one variable, so every button would report the last "
        "column."
    ),
)
