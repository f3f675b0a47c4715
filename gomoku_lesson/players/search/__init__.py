"""Looking ahead.

Read in this order: shapes, threats, grid, position, fours, network, evaluation,
quick_win, table, alpha_beta, searcher. Last comes needless_fours, which only makes
fours quicker.
"""
