"""Matches and round robins: who plays whom, from which opening, with which colour."""

import random
from collections.abc import Iterable
from contextlib import closing
from itertools import combinations
from math import inf

from gomoku_lesson.core.arguments import check_count
from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import Size
from gomoku_lesson.language import _
from gomoku_lesson.players.asking import AnyPlayer
from gomoku_lesson.players.matches.entrants import Entrants, named_players
from gomoku_lesson.players.matches.one_game import Pairing
from gomoku_lesson.players.matches.openings import Opening, starting_games
from gomoku_lesson.players.matches.results import Results
from gomoku_lesson.players.matches.workers import play_all
from gomoku_lesson.progress_bar import ProgressBar


def match(
    first: AnyPlayer | str,
    second: AnyPlayer | str,
    *,
    openings: int | Iterable[Opening] = 10,
    size: Size = 15,
    connect: int = 5,
    rule: str = "freestyle",
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
    move_limit: float | None = 30,
) -> Results:
    """Play each opening once with each colour. The options are `round_robin`'s."""
    return round_robin(
        [first, second],
        openings=openings,
        size=size,
        connect=connect,
        rule=rule,
        seed=seed,
        workers=workers,
        progress=progress,
        move_limit=move_limit,
    )


def round_robin(
    players: Entrants,
    *,
    openings: int | Iterable[Opening] = 10,
    size: Size = 15,
    connect: int = 5,
    rule: str = "freestyle",
    seed: int = 0,
    workers: int | None = None,
    progress: bool = True,
    move_limit: float | None = 30,
) -> Results:
    """Play a match between every two of `players`: a list, or {name: player}.

    A player is a function, or a level's id such as `"classic"`.
    `openings` is how many to generate from `seed`, or a list such as `["h8 i9"]`.
    `workers` is the number of games at a time; by default there is one a core.
    A player forfeits a game if it raises, plays illegally, or thinks for `move_limit`
    seconds longer than its own `.seconds`.
    """
    _check_options(seed, workers, move_limit)
    named = named_players(players, seed)
    starts = starting_games(openings, Game(size, connect, rule), seed)
    chance = random.Random(seed)
    pairings = [
        Pairing(black, white, number, start, chance.getrandbits(32), move_limit or inf)
        for pair in combinations(named, 2)
        for number, start in enumerate(starts, 1)
        for black, white in (pair, pair[::-1])
    ]
    games = {}
    with (
        ProgressBar(_("Games"), total=len(pairings), disable=not progress) as bar,
        closing(play_all(pairings, named, workers)) as finished,
    ):
        for index, played in finished:
            games[index] = played
            bar.update()
    return Results(list(named), [games[index] for index in sorted(games)])


def _check_options(seed: object, workers: int | None, move_limit: object) -> None:
    if not isinstance(seed, int):
        raise GomokuError(
            _("seed must be a whole number, not {value!r}.").format(value=seed)
        )
    check_count("workers", 1 if workers is None else workers, least=1)
    if move_limit is not None and not (
        isinstance(move_limit, int | float) and move_limit > 0
    ):
        message = _("move_limit must be a number of seconds above 0, not {value!r}.")
        raise GomokuError(message.format(value=move_limit))
