"""Black to play and win: the puzzles, and what judges a move in one.

A four is a move that threatens five, so the other player must block it. A win by
fours is a run of fours that ends in five. A refutation is White's win after a mistake.
"""
