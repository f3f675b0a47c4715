"""How strong each player is, and how sure that is, whoever has played whom.

Bradley and Terry's model: each player has a strength, and the odds of a win are
e ** (the difference). The fit's curvature says how far the strengths could be out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# How far apart a class's strengths may lie. Without a spread, a clean sweep would be
# infinite. With too wide a one, luck among equals would pass for skill.
SPREADS = (1.3, 2, 3, 5)
WIDENING = 1.15  # in simulations, the curvature alone is a little too sure of itself
SAMPLES = 2000


@dataclass(frozen=True)
class Rating:
    """`score` is the share of the points to expect against all the others."""

    place: int
    score: float
    low: float
    high: float
    best_place: int
    worst_place: int


def strengths(points: Floats, spread: float = 2) -> tuple[Floats, Floats]:
    """The likeliest strengths, and the curvature. i has taken points[i, j] from j."""
    games, strength = points + points.T, np.zeros(len(points))
    for _step in range(100):  # Newton's method
        chances = _chances(strength)
        slope = (points - games * chances).sum(axis=1) - strength / spread**2
        weights = games * chances * chances.T
        curvature = np.diag(weights.sum(axis=1) + 1 / spread**2) - weights
        step = np.linalg.solve(curvature, slope)
        strength = strength + step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    return strength, curvature


def ratings(points: Floats, yardsticks: Sequence[int] = ()) -> list[Rating]:
    """One for each player, with 95% ranges. Equal players share a place.

    The players with these numbers take no place from anyone.
    """
    strength, samples = _likely_strengths(points)
    samples = strength + WIDENING * (samples - strength)
    scores = np.array([_expected_scores(each) for each in samples])
    places = np.array([_places(each, yardsticks) for each in samples])
    low, high = np.quantile(scores, [0.025, 0.975], axis=0)
    best, worst = np.quantile(places, [0.025, 0.975], axis=0, method="nearest")
    place = _places(strength, yardsticks)
    best, worst = np.minimum(best, place), np.maximum(worst, place)
    columns = place, _expected_scores(strength), low, high, best, worst
    return [Rating(*row) for row in zip(*(c.tolist() for c in columns), strict=True)]


def _places(strength: Floats, yardsticks: Sequence[int]) -> NDArray[np.int_]:
    rivals = np.delete(strength, list(yardsticks))
    places: NDArray[np.int_] = 1 + (rivals > strength[:, None] + 1e-6).sum(axis=1)
    return places


def _likely_strengths(points: Floats) -> tuple[Floats, Floats]:
    """The best guess, and others at random. Each spread counts as well as it fits."""
    chance = np.random.default_rng(0)
    fits = [(spread, *strengths(points, spread)) for spread in SPREADS]
    evidence = np.array(
        [  # Laplace's approximation, as a logarithm
            (points * np.log(_chances(strength))).sum()
            - (strength**2).sum() / 2 / spread**2
            - np.linalg.slogdet(curvature * spread**2)[1] / 2
            for spread, strength, curvature in fits
        ]
    )
    weights = np.exp(evidence - evidence.max())
    weights /= weights.sum()
    samples = [
        chance.multivariate_normal(strength, np.linalg.inv(curvature), round(count))
        for (_s, strength, curvature), count in zip(
            fits, weights * SAMPLES, strict=True
        )
    ]
    return weights @ np.array([fit[1] for fit in fits]), np.concatenate(samples)


def _expected_scores(strength: Floats) -> Floats:
    totals: Floats = _chances(strength).sum(axis=1) - 0.5  # less its game with itself
    return totals / (len(strength) - 1)


def _chances(strength: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
    return chances
