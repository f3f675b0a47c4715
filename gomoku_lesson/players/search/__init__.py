"""Looking ahead. Read in this order: shapes, threats, position, fours, judgement, alpha_beta."""
