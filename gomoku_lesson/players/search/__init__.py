"""Looking ahead.

Read in this order: shapes, threats, grid, position, fours, judgement, tactics,
alpha_beta, searcher. Then, for proofs: idle, proof.
"""
