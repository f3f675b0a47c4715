"""The colours of every picture."""

from gomoku_lesson.language import N_

PAPER = "#FBF7EE"
WOOD = "#EED3A0"
GRID = "#8A6C3F"
INK = "#2B2115"
ALERT = "#B3122B"

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
DIRECTION_COLORS = {
    "across": "#0072B2",
    "down": "#D55E00",
    "down_right": "#009E73",
    "down_left": "#CC79A7",
}
DIRECTION_NAMES = {
    "across": N_("across"),
    "down": N_("down"),
    "down_right": N_("down-right"),
    "down_left": N_("down-left"),
}
TOTAL_COLOR = "#4A2F86"  # for numbers that belong to no one direction
