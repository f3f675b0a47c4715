"""Black to play and win: the puzzles, and what judges a move in one."""
