"""Slow, obvious answers that share no code with the package."""

from itertools import combinations, groupby, product

from hypothesis import strategies as st


def straight_lines(rows, cols, connect):
    """Every line, found from its two ends."""
    points = list(product(range(rows), range(cols)))
    for (r1, c1), (r2, c2) in combinations(points, 2):
        if {abs(r2 - r1), abs(c2 - c1)} - {0} == {connect - 1}:
            span = connect - 1
            yield tuple(
                (r1 + (r2 - r1) * i // span, c1 + (c2 - c1) * i // span)
                for i in range(connect)
            )


def runs_through(board, row, col):
    """The length of the run through a stone in each direction."""
    points = list(product(range(len(board)), range(len(board[0]))))
    for key in (lambda p: p[0], lambda p: p[1], lambda p: p[0] - p[1], sum):
        aligned = [p for p in points if key(p) == key((row, col))]
        for _color, group in groupby(aligned, key=lambda p: board[p[0]][p[1]]):
            if (row, col) in (run := list(group)):
                yield len(run)


@st.composite
def sizes(draw):
    rows, cols = draw(st.integers(3, 9)), draw(st.integers(3, 9))
    return (rows, cols), draw(st.integers(2, min(6, max(rows, cols))))
