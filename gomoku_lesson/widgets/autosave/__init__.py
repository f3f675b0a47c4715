"""Games that boards keep by themselves, in the folder recent-games.

A *kept game* is one SGF file. Only playing a move writes it, and a finished one is
never written again. A board's *place* is its notebook and cell. Its *state* is what it
shows: the seats, the rule, the moves and how many of them are undone. States are hidden
files, and losing one costs no game.
"""
