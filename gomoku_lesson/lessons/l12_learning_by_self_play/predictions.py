"""Lesson 12: what a program learns from its own games."""

from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.language import N_

COPY_THE_WINNER = Prediction(
    id="copy_the_winner",
    lesson=12,
    question=N_(
        "Here is an obvious way to learn. After each game against itself, the player "
        "does more of what the winner did, and less of what the loser did. What does "
        "it learn?"
    ),
    choices=[
        N_("To attack and to block"),
        N_("To attack, but not to block"),
        N_("To block, but not to attack"),
    ],
    answer=1,
    why=N_(
        "Winners make fours, so it learns that at once, and its games become a race. "
        "The winner of a race never had to block, so there is no block to copy. You "
        "can run this method at the end of the lesson."
    ),
)
WHO_IS_TO_BLAME = Prediction(
    id="who_is_to_blame",
    lesson=12,
    question=N_(
        "A position's value was too high. You may lower one of its three weights by "
        "0.1. Which one brings the value down most?"
    ),
    code="weights = [0.9, 0.1, -0.4]\ninputs  = [  0,   5,    1]",
    choices=["weights[0]", "weights[1]", "weights[2]"],
    answer=1,
    why=N_(
        "That weight is counted five times. The first is the biggest, but its input is "
        "0, so it had no part in the error. Each weight should take the blame in "
        "proportion to its input."
    ),
)
BIGGEST_WEIGHT = Prediction(
    id="biggest_weight",
    lesson=12,
    question=N_(
        "The weights for my fours and for my opponent's fours both start at 0, and "
        "have the same rate. Which will end up further from 0?"
    ),
    choices=[N_("My fours"), N_("My opponent's fours"), N_("They will be about equal")],
    answer=1,
    why=N_(
        "I have just moved, so it is my opponent's turn. My four can still be blocked, "
        "but theirs wins at once. Nobody tells the pupil this. See if it finds out."
    ),
)
