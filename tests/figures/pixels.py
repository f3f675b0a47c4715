"""Read a board back from its pixels, knowing nothing of how it was drawn."""

import io

import numpy as np
from PIL import Image

WOOD, GRID, RED = (238, 211, 160), (138, 108, 63), (179, 18, 43)
LINE_COLORS = {
    "across": (0, 114, 178),
    "down": (213, 94, 0),
    "down_right": (0, 158, 115),
    "down_left": (204, 121, 167),
}


def pixels_of(image):
    """An array (y, x, colour) of a Pillow image, or of an image file's bytes."""
    image = image if isinstance(image, Image.Image) else Image.open(io.BytesIO(image))
    return np.asarray(image.convert("RGB")).astype(int)


def near(pixels, color):
    return np.abs(np.subtract(pixels, color)).max(axis=-1) < 25


def _middles(flags):
    """The middle of each run of true values."""
    places = np.flatnonzero(flags)
    runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
    return [run.mean() for run in runs]


class Grid:
    """Where the lines of an empty board are, to read other pictures of that board."""

    def __init__(self, empty):
        ruled = pixels_of(empty)[:, :, 0] < 200
        self.ys = _middles(ruled.mean(axis=1) > 0.45)
        self.xs = _middles(ruled.mean(axis=0) > 0.45)
        self.shape = len(self.ys), len(self.xs)
        self.step = self.xs[1] - self.xs[0]

    def colors(self, image, down=0.0, right=0.0):
        """The colour at each point, or that far from it, in cells."""
        ys = np.rint(np.add(self.ys, down * self.step)).astype(int)
        xs = np.rint(np.add(self.xs, right * self.step)).astype(int)
        return pixels_of(image)[np.ix_(ys, xs)]

    def stones(self, image):
        """The board as lists. The middle of a stone may hold a dot, so look beside."""
        colors = self.colors(image, -0.17, 0.17)
        grey = np.ptp(colors, axis=2) < 20
        black, white = colors[:, :, 0] < 90, colors[:, :, 0] > 200
        return (grey * (black + 2 * white)).tolist()

    def points(self, image, color, down=0.0, right=0.0):
        found = np.argwhere(near(self.colors(image, down, right), color))
        return [tuple(point) for point in found.tolist()]

    def beads(self, image, direction):
        return self.points(image, LINE_COLORS[direction], -0.15, 0.15)

    def halos(self, image, direction):
        return self.points(image, LINE_COLORS[direction], -0.325, 0.325)

    def rings(self, image):
        return self.points(image, RED, -0.354, 0.354)

    def darkness(self, image):
        return -self.colors(image, 0.36, 0.36).sum(axis=2)
