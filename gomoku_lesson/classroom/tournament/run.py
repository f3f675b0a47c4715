"""Run a tournament from start to end, and keep the teacher told."""

import math
from contextlib import closing
from functools import partial
from pathlib import Path
from time import monotonic

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.intake import open_download
from gomoku_lesson.classroom.tournament import report
from gomoku_lesson.classroom.tournament.entries import Entry, entries_in
from gomoku_lesson.classroom.tournament.event import Event, Settings
from gomoku_lesson.classroom.tournament.store import PAGE, Store
from gomoku_lesson.classroom.tournament.trial import Entrant, Trials
from gomoku_lesson.editions.files import package_version
from gomoku_lesson.language import _, ngettext
from gomoku_lesson.learner_folder import PLAYER
from gomoku_lesson.players.matches.pool import WorkerPool
from gomoku_lesson.progress_bar import ProgressBar
from gomoku_lesson.running.processes import cores, room_for
from gomoku_lesson.running.sandbox.workers import Sandbox

# Starting a worker takes longer than a quick game, so they are kept if there is room.
FREE_MEGABYTES_A_WORKER = 500
PRELOADED = (
    "gomoku_lesson.players.matches.in_worker",
    "gomoku_lesson.players.matches.entry",
    "gomoku_lesson.program.my",
)
say = partial(print, flush=True)


def run_tournament(
    hand_ins: Path, out: Path, settings: Settings, roster: Path | None = None
) -> Event:
    end = monotonic() + 60 * settings.minutes
    if out.resolve().is_relative_to(hand_ins.resolve()):
        message = _("Choose an --out that is not inside {path}.")
        raise ClassroomError(message.format(path=hand_ins))
    with open_download(hand_ins, roster) as download:
        entries, remarks = entries_in(download)
        if not any(entry.programs for entry in entries):
            message = _("No .py file or notebook in {path} defines {name}.")
            raise ClassroomError(message.format(path=hand_ins, name=PLAYER))
        store = Store(out)
        sandbox = Sandbox(settings.is_sandboxed, settings.megabytes, PRELOADED)
        plain = Sandbox(isolated=False, megabytes=settings.megabytes)
        # Two games on one core would slow each other.
        jobs = settings.jobs or cores(physical=True)
        room = room_for(FREE_MEGABYTES_A_WORKER)
        size = min(room, len(entries) + len(settings.levels) + 2 * jobs)
        with closing(WorkerPool(jobs, [sandbox, plain], size)) as pool:
            trials = Trials(pool, sandbox, plain, settings.move_limit)
            entrants = _try_out(pool, trials, entries, settings)
            event = Event(entrants, settings, store, trials.clock_scale)
            for line in [*remarks, *report.warnings(entrants)]:
                say(line)
            if not event.total:
                raise ClassroomError(_("A match needs at least two players."))
            say(*_estimate(event, len(store), jobs, end), sep="\n")
            try:
                _play(event, pool, end)
            finally:  # after Ctrl+C too
                pool.close()
                report.save(event, remarks, out)
                say(report.summary(event))
                say(_("The page to show is {path}.").format(path=out / PAGE))
    return event


def _try_out(
    pool: WorkerPool, trials: Trials, entries: list[Entry], settings: Settings
) -> list[Entrant]:
    def tried(each: Entry | str) -> Entrant:
        if isinstance(each, Entry):
            return trials.try_entry(each)
        # In another release, a level may play otherwise.
        return trials.try_level(each, package_version(), settings.seed)

    if settings.is_sandboxed:
        text = _(
            "The sandbox is slower than a notebook, so in it a move may take "
            "{seconds:.1f} seconds of processor time."
        )
        say(text.format(seconds=settings.move_limit * trials.slowdown))
    else:
        text = _(
            "The tournament runs the learners' code under your account, with no "
            "sandbox: that code can read or change whatever you can."
        )
        say(text)
    everyone: list[Entry | str] = [*entries, *dict.fromkeys(settings.levels)]
    entrants = []
    with ProgressBar(_("Trying each entry"), total=len(everyone)) as bar:
        for _each, entrant in pool.map_unordered(tried, everyone):
            entrants.append(entrant)
            bar.update()
    return sorted(entrants, key=lambda entrant: entrant.key)


def _estimate(event: Event, stored: int, jobs: int, end: float) -> list[str]:
    kept, lines = len(event.games), []
    if kept:
        text = _("Games kept from before: {count}.")
        lines.append(text.format(count=kept))
    if stored > kept:
        text = _(
            "Earlier games that do not count, as an entry or a setting has changed: "
            "{count}."
        )
        lines.append(text.format(count=stored - kept))
    needed, left = event.seconds_needed(jobs), end - monotonic()
    times = {"needed": _duration(needed), "left": _duration(left)}
    if needed > left and times["needed"] != times["left"]:
        text = _(
            "Games to play: {count}. They would take about {needed}, so play will stop "
            "after about {left}, with everyone near the same number of games."
        )
    else:
        text = _("Games to play: {count}. They should take about {needed}.")
    return [*lines, text.format(count=event.total - kept, **times)]


def _play(event: Event, pool: WorkerPool, end: float) -> None:
    began, kept = monotonic(), len(event.games)
    with ProgressBar(_("Games"), "{desc} [{elapsed}]", total=event.total) as bar:
        for _meeting in event.play(pool, end):
            done, now = len(event.games), monotonic()
            left = min((event.total - done) * (now - began) / (done - kept), end - now)
            text = _("Games: {done} of {total}, and about {left} to go")
            status = text.format(done=done, total=event.total, left=_duration(left))
            bar.set_description_str(status, refresh=False)
            bar.update(done - bar.n)


def _duration(seconds: float) -> str:
    if seconds <= 50:
        count = 10 * max(1, math.ceil(seconds / 10))
        return _("{count} seconds").format(count=count)
    count = round(seconds / 60)
    return ngettext("{count} minute", "{count} minutes", count).format(count=count)
