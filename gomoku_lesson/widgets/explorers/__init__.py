"""Small things to play with: the wins array, its loops, clicks and the weights."""
