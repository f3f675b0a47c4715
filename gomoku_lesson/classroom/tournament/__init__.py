"""The class tournament: from hand-ins to a page of standings.

`entries` finds each learner's code, `steps` picks what of it to run, and `trial` tries
that out, with `script` in the entry's own process. `event` plays the games that
`pairing` chooses and keeps them in the `store`. `standings` and `report` say who won.
"""
