"""`gomoku-lesson match`."""

import argparse

from gomoku_lesson.cli.options import (
    Commands,
    add_command,
    seconds,
)
from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.saving import typed_path


def add_to(commands: Commands) -> None:
    text = _("play players against each other")
    add = add_command(commands, "match", _match, text, "--jobs").add_argument
    text = _(
        "two or more: a level such as classic, file.py:function, a learned player's "
        ".json file, or an engine"
    )
    add("players", metavar="PLAYER", nargs="+", help=text)
    text = _(
        "how many, or a file with one on each line; each is played twice (default: 10)"
    )
    add("--openings", default="10", help=text)
    add(
        "--seconds",
        type=seconds,
        default=1,
        help=_("for a move of the searcher or an engine"),
    )
    text = _("seconds before a player forfeits, on top of its own (default: 30)")
    add("--move-limit", metavar="SECONDS", type=seconds, default=30, help=text)
    add("--size", type=int, default=15, help=_("points along a side (default: 15)"))
    add(
        "--rule",
        default="freestyle",
        help=_("freestyle (the default), standard or renju"),
    )
    add("--seed", type=int, default=0, help=_("another seed gives other openings"))
    add(
        "--save",
        metavar="FILE",
        type=typed_path,
        help=_("keep the games in a new SGF file"),
    )


def _match(options: argparse.Namespace) -> None:
    from gomoku_lesson.players.matches import (
        player_from_text,
        read_openings,
        round_robin,
    )
    from gomoku_lesson.records import save_game

    if options.save:  # Find out now, not after the games have been played.
        if options.save.suffix.lower() != ".sgf" or options.save.exists():
            message = _("{path} already exists, or does not end in .sgf.")
            raise GomokuError(message.format(path=options.save))
        options.save.parent.mkdir(parents=True, exist_ok=True)
    openings = options.openings
    players = [
        player_from_text(text, options.seconds, options.seed)
        for text in options.players
    ]
    results = round_robin(
        list(zip(options.players, players, strict=True)),
        openings=int(openings) if openings.isdecimal() else read_openings(openings),
        size=options.size,
        rule=options.rule,
        seed=options.seed,
        workers=options.jobs,
        move_limit=options.move_limit,
    )
    print(results)
    if options.save:
        saved = save_game(results.games, options.save)
        print(_("The games are in {path}.").format(path=saved))
