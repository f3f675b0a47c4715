"""Looking ahead.

Read in this order: shapes, threats, grid, position, fours, evaluation, quick_win,
alpha_beta, searcher. Last comes needless_fours, which only makes fours quicker.
"""
