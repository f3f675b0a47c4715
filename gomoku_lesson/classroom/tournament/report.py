"""What a tournament gives back: the page, the table and the games."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gomoku_lesson.classroom.pages import render
from gomoku_lesson.classroom.spreadsheets import Id, csv_bytes, one_line
from gomoku_lesson.classroom.tournament.event import Event
from gomoku_lesson.classroom.tournament.standings import Rating, ratings
from gomoku_lesson.classroom.tournament.store import GAMES, PAGE, TABLE
from gomoku_lesson.classroom.tournament.trial import Entrant
from gomoku_lesson.core.points import BLACK
from gomoku_lesson.language import _
from gomoku_lesson.players.matches.one_game import MatchGame
from gomoku_lesson.players.matches.openings import STONES
from gomoku_lesson.players.matches.results import forfeit_note
from gomoku_lesson.records.record import RESULTS, Record
from gomoku_lesson.records.writing import game_bytes
from gomoku_lesson.saving import save_as

COLUMNS = (
    *("place", "name", "kind", "games", "wins", "draws", "losses", "forfeits"),
    *("score", "low", "high", "best_place", "worst_place", "file", "notes"),
)
MOST_NOTES = 5  # for one entry


@dataclass(frozen=True)
class Row:
    """A line of the standings. With no games, there is no rating."""

    entrant: Entrant
    rating: Rating | None
    scores: list[float]
    forfeits: list[str]

    @property
    def tally(self) -> list[int]:
        return [self.scores.count(score) for score in (1, 0.5, 0)]

    @property
    def notes(self) -> list[str]:
        notes = [self.entrant.trouble] if self.entrant.trouble else []
        if self.forfeits:
            notes.append(forfeit_note(self.entrant.name, self.forfeits))
        return [*notes, *self.entrant.notes][:MOST_NOTES]


def standings(event: Event) -> list[Row]:
    """The best first, and at the end those who have not played."""
    own: dict[str, list[MatchGame]] = {each.key: [] for each in event.entrants}
    for played in event.games:
        own[played.black].append(played)
        own[played.white].append(played)
    rated = [each for each in event.entrants if own[each.key]]
    levels = [number for number, each in enumerate(rated) if each.is_level]
    found = ratings(event.points(rated), levels) if rated else []
    rating_of = dict(zip(rated, found, strict=True))
    rows = [
        Row(
            each,
            rating_of.get(each),
            [played.score(each.key) for played in own[each.key]],
            [g.forfeit for g in own[each.key] if g.forfeit and g.loser == each.key],
        )
        for each in event.entrants
    ]
    return sorted(
        rows, key=lambda row: -round(row.rating.score, 6) if row.rating else 1
    )


def save(event: Event, remarks: list[str], folder: Path) -> None:
    rows = standings(event)
    ranked = [row.entrant for row in rows if row.rating]
    numbers = {each.key: n for n, each in enumerate(ranked)}
    games = sorted(event.games, key=lambda played: _order(played, numbers))
    names = {each.key: each.name for each in ranked}
    page = render(
        "tournament/templates/page.html",
        event=event,
        rows=rows,
        points=event.points(ranked).tolist(),
        remarks=remarks,
        opening=STONES,
        games=[_for_page(played, numbers, names) for played in games],
    )
    records = [_record(played, names) for played in games]
    # The table comes last: a spreadsheet that has it open may refuse.
    save_as(folder / PAGE, page, overwrite=True)
    save_as(folder / GAMES, game_bytes(records) if games else b"", overwrite=True)
    save_as(folder / TABLE, _table(rows), overwrite=True)


def warnings(entrants: list[Entrant]) -> list[str]:
    """A line for each entry that the teacher may want to look at before the games."""
    lines = []
    for each in entrants:
        text = (
            "{name}: {reason}"
            if each.player
            else _("{name} cannot take part. {reason}")
        )
        if reason := " ".join([each.trouble, *each.notes[:2]]).strip():
            lines.append(one_line(text.format(name=each.name, reason=reason)))
    return lines


def summary(event: Event) -> str:
    """How many games have been played. Only the page names the winner."""
    text = _("All {total} games have been played.")
    if len(event.games) < event.total:
        text = _(
            "{done} of {total} games have been played. The same command goes on from "
            "here."
        )
    return text.format(done=len(event.games), total=event.total)


def _order(played: MatchGame, numbers: dict[str, int]) -> tuple[int, ...]:
    black, white = numbers[played.black], numbers[played.white]
    return *sorted((black, white)), played.opening, black


def _result(played: MatchGame, names: dict[str, str]) -> str:
    if played.winner is None:
        return _("A draw.") if played.game.is_over else _("A draw: time ran out.")
    winner = played.black if played.winner == BLACK else played.white
    text = (
        _("{winner} wins: {loser} forfeited.") if played.forfeit else _("{name} wins.")
    )
    name, loser = names[winner], names[played.loser or ""]
    return text.format(winner=name, name=name, loser=loser)


def _for_page(
    played: MatchGame, numbers: dict[str, int], names: dict[str, str]
) -> dict[str, Any]:
    return {
        "players": [numbers[played.black], numbers[played.white]],
        "score": played.score(played.black),
        "moves": played.game.moves,
        "line": played.game.winning_line or [],
        "result": _result(played, names),
        "forfeit": played.forfeit or "",
    }


def _record(played: MatchGame, names: dict[str, str]) -> Record:
    record = played.record()
    record.black, record.white = names[played.black], names[played.white]
    if played.winner is None and not played.game.is_over:
        record.claimed_result, record.comment = RESULTS[None], _result(played, names)
    return record


def _table(rows: list[Row]) -> bytes:
    id_headings = list(dict.fromkeys(key for row in rows for key in row.entrant.ids))
    lines: list[list[object]] = [[*id_headings, *COLUMNS]]
    for row in rows:
        who, rating = row.entrant, row.rating
        shares, places = [""] * 3, [""] * 3
        if rating:
            shares = [f"{x:.3f}" for x in (rating.score, rating.low, rating.high)]
        if rating and not who.is_level:
            places = [
                str(n) for n in (rating.place, rating.best_place, rating.worst_place)
            ]
        lines.append(
            [
                *(Id(who.ids.get(heading, "")) for heading in id_headings),
                places[0],
                who.name,
                "level" if who.is_level else "learner",
                *(len(row.scores), *row.tally, len(row.forfeits)),
                *shares,
                *places[1:],
                who.file,
                " ".join(row.notes),
            ]
        )
    return csv_bytes(lines)
