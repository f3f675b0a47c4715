"""The class tournament: from hand-ins to a page of standings.

An *entry* is a learner's files, among which a *program* defines `my_player`.
Its *trial* loads it and has it move. An *entrant* is a tried entry, or one of the
course's levels. A *meeting* is two games on one opening, with the colours swapped.
The *store* keeps the games that have been played.
"""
