"""Small things to play with: lines, the three loops, clicks and the classic weights."""
