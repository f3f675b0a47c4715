import random

import pytest

from gomoku_lesson import BLACK, WHITE, Game
from gomoku_lesson.players.matches.one_game import MatchGame
from gomoku_lesson.players.matches.results import Results, wilson_interval

DIFFERENT_GAMES = [Game.from_moves([point]) for point in Game().empty_points()]


def results_of(scores, games=DIFFERENT_GAMES, names=("a", "b")):
    """`scores` are the first player's, two for each opening."""
    played = []
    for index, (score, game) in enumerate(zip(scores, games, strict=False)):
        black, white = names[::-1] if index % 2 else names
        winner = None if score == 0.5 else BLACK if score != index % 2 else WHITE
        played.append(MatchGame(black, white, index // 2, winner, None, game))
    return Results(names, played)


def test_the_table():
    assert repr(results_of([0, 0.5, 0, 1], names=("a", "小明"))).splitlines()[:3] == [
        "Player  Won  Drawn  Lost  Score  95% range",
        "小明      2      1     1    62%  22% - 91%",
        "a         1      1     2    38%   9% - 78%",
    ]


def test_names_stay_text_in_html():
    html = results_of([1, 0], names=("<b>x</b>", "y"))._repr_html_()
    assert "&lt;b&gt;x" in html
    assert "<b>" not in html


@pytest.mark.parametrize(("share", "trials"), [(0.3, 10), (1, 20), (0.5, 100)])
def test_each_end_of_the_interval_is_196_errors_from_the_score(share, trials):
    for end in wilson_interval(share, trials):
        error = (end * (1 - end) / trials) ** 0.5
        assert abs(share - end) == pytest.approx(1.96 * error, abs=1e-6)


def test_repeating_a_game_adds_no_certainty():
    repeated = results_of([1] * 100, games=[Game()] * 100).standing("a")
    assert repeated.low == results_of([1, 1]).standing("a").low < 0.5


@pytest.mark.parametrize("openings_decide", [False, True])
def test_the_range_holds_the_true_score_about_95_times_in_100(openings_decide):
    chance, hits = random.Random(1), 0
    for _match in range(400):
        scores = [float(chance.random() < 0.7) for _game in range(40)]
        if openings_decide:
            scores[1::2] = scores[::2]
        row = results_of(scores).standing("a")
        hits += row.low <= 0.7 <= row.high
    assert 0.92 <= hits / 400 <= 0.99


def test_a_wrong_name_is_told_the_right_ones():
    with pytest.raises(KeyError, match=r"called me\. The players are: a, b"):
        results_of([1, 1]).standing("me")
