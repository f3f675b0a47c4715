"""`gomoku-lesson tournament`."""

import argparse

from gomoku_lesson.cli.options import Commands, add_command, between, seconds
from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import _
from gomoku_lesson.saving import typed_path

LEVELS = "beginner,classic,careful,strong"


def add_to(commands: Commands) -> None:
    text = _("hold the class tournament")
    shared = ("--no-sandbox", "--jobs")
    add = add_command(commands, "tournament", _tournament, text, *shared).add_argument
    text = _("the folder or zip file of hand-ins")
    add("hand_ins", metavar="HANDINS", type=typed_path, help=text)
    text = _("the folder for the results; the same one goes on from where it stopped")
    add("--out", metavar="DIR", type=typed_path, required=True, help=text)
    text = _("the class list, for names and to see who handed in nothing")
    add("--roster", metavar="FILE", type=typed_path, help=text)
    text = _("seconds for a move (default: 1)")
    add("--move-limit", metavar="SECONDS", type=seconds, help=text)
    text = _("after this many, no more pairs start to play (default: 40)")
    add("--minutes", type=between(0), default=40, help=text)
    text = _("for each pair, played twice each (default: enough for 20 games a player)")
    add("--openings", type=between(1, 100), help=text)
    text = _("the levels to compare with, or none (default: {levels})").format(
        levels=LEVELS
    )
    add("--levels", default=LEVELS, help=text)
    text = _("MB for each player (default: 1024)")
    add("--memory", type=between(200), default=1024, help=text)
    add("--seed", type=int, default=0, help=_("another seed gives other openings"))


def _tournament(options: argparse.Namespace) -> None:
    from gomoku_lesson.classroom.tournament.event import Settings
    from gomoku_lesson.classroom.tournament.run import run_tournament
    from gomoku_lesson.players.matches.entry import MOVE_LIMIT

    settings = Settings(
        move_limit=options.move_limit or MOVE_LIMIT,
        megabytes=options.memory,
        seed=options.seed,
        minutes=options.minutes,
        openings=options.openings,
        levels=_levels_in(options.levels),
        jobs=options.jobs,
        is_sandboxed=not options.no_sandbox,
    )
    run_tournament(options.hand_ins, options.out, settings, options.roster)


def _levels_in(text: str) -> list[str]:
    from gomoku_lesson.players import levels

    names = [name for name in text.lower().replace(",", " ").split() if name != "none"]
    for name in names:
        if name not in levels.LEVELS:
            message = _("There is no level {name!r}. Choose from {levels}.")
            raise GomokuError(message.format(name=name, levels=levels.level_choices()))
    return names
