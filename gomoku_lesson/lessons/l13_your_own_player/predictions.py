"""Lesson 13: telling skill from luck."""

from math import comb

from gomoku_lesson.exercises.prediction import Prediction
from gomoku_lesson.figures import draw_bars
from gomoku_lesson.language import N_, _

SEVEN_TO_THREE = Prediction(
    id="seven_to_three",
    lesson=13,
    question=N_(
        "Two players are exactly equal, like the sides of a coin. They play ten games. "
        "How often does one or the other win seven or more?"
    ),
    choices=[
        N_("1 match in 100"),
        N_("1 match in 20"),
        N_("1 match in 10"),
        N_("1 match in 3"),
    ],
    answer=3,
    why=N_(
        "Of the 1,024 ways that ten games can go, 352 are that uneven. So 7 to 3 tells "
        "you almost nothing. The chart shows how many of the ways give each number of "
        "wins."
    ),
    after=lambda: draw_bars(
        [comb(10, wins) for wins in range(11)], _("wins"), _("ways")
    ),
)
GAMES_NEEDED = Prediction(
    id="games_needed",
    lesson=13,
    question=N_(
        "Your idea really works: the new player wins 55 games in every 100, and loses "
        "the other 45. After about how many games does its lead become convincing?"
    ),
    choices=[N_("20 games"), N_("100 games"), N_("400 games"), N_("10,000 games")],
    answer=2,
    why=N_(
        "Its lead is a tenth of the games. After 100 games that is 10, against a "
        "margin of 20. After 400 it is 40, and the margin is 40 too. Halve the gain, "
        "and you need four times as many games."
    ),
)
