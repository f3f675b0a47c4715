"""Looking ahead.

A *cell* is a point's number. A *shape* is what a stone there would make along one row,
and a *threat* is what its four shapes add up to. A *node* is a position looked at.

Read in this order: shapes, threats, grid, position, fours, network, evaluation,
quick_win, table, alpha_beta, searcher. Last comes needless_fours, which only makes
fours quicker.
"""
