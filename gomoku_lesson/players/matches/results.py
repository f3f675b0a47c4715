"""The table of an event, and how far its scores can be trusted."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from gomoku_lesson.language import _, ngettext, text_width
from gomoku_lesson.players.matches.entrants import shown_name
from gomoku_lesson.players.matches.one_game import MatchGame

Z_95 = 1.96
_PARAGRAPH = '<p style="white-space:pre-line">{}</p>'


@dataclass(frozen=True)
class Standing:
    """One row of the table. `score`, `low` and `high` are shares, from 0 to 1."""

    name: str
    wins: int
    draws: int
    losses: int
    score: float
    low: float
    high: float


class Results:
    """`games` in the order they were paired, and `standings` with the best first."""

    def __init__(self, names: Sequence[str], games: Sequence[MatchGame]) -> None:
        self.games = list(games)
        standings = (_standing(name, games) for name in names)
        self.standings = sorted(standings, key=lambda standing: -standing.score)

    def standing(self, name: str) -> Standing:
        by_name = {standing.name: standing for standing in self.standings}
        if name not in by_name:
            message = _("No player is called {name}. The players are: {names}.")
            raise KeyError(message.format(name=name, names=", ".join(by_name)))
        return by_name[name]

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(text_width, column)) for column in zip(*rows, strict=True)]
        return "\n".join([*(_aligned(row, widths) for row in rows), "", *self._notes()])

    def _repr_html_(self) -> str:
        heading, *rows = self._rows()
        head = _html_row("th", heading)
        body = "".join(_html_row("td", row) for row in rows)
        table = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
        notes = "".join(_PARAGRAPH.format(escape(note)) for note in self._notes())
        # The classes keep MathJax from typesetting a name that has dollar signs in it.
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}{notes}</div>'

    def _rows(self) -> list[list[str]]:
        heading = [
            _("Player"),
            _("Won"),
            _("Drawn"),
            _("Lost"),
            _("Score"),
            _("95% range"),
        ]
        return [heading, *map(_cells, self.standings)]

    def _notes(self) -> list[str]:
        explanation = _(
            "{count} games. The range shows where a player's long-run score may lie."
        )
        notes = [explanation.format(count=len(self.games))]
        by_player = defaultdict(list)
        for played in self.games:
            if played.forfeit:
                by_player[shown_name(played.loser or "")].append(played.forfeit)
        return [*notes, *map(forfeit_note, by_player, by_player.values())]


def forfeit_note(name: str, reasons: Sequence[str]) -> str:
    """A sentence on a player's forfeits, with the commonest reason."""
    [(reason, _times)] = Counter(reasons).most_common(1)
    note = ngettext(
        "{name} forfeited {count} game. {reason}",
        "{name} forfeited {count} games. For example: {reason}",
        len(reasons),
    )
    return note.format(name=name, count=len(reasons), reason=reason)


def wilson_interval(share: float, trials: float) -> tuple[float, float]:
    """A 95% interval that, unlike share ± 2 errors, stays honest at 0% and 100%."""
    pull = Z_95**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    spread = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, centre - spread), min(1.0, centre + spread)


def _standing(name: str, games: Sequence[MatchGame]) -> Standing:
    own = [played for played in games if name in (played.black, played.white)]
    scores = [played.score(name) for played in own]
    share = sum(scores) / len(scores)
    low, high = wilson_interval(share, _independent_games(name, own, share))
    return Standing(
        name, scores.count(1), scores.count(0.5), scores.count(0), share, low, high
    )


def _independent_games(name: str, games: Sequence[MatchGame], share: float) -> float:
    """The effective sample size: less if games repeat, or follow their opening."""
    distinct = {(each.black, each.white, each.game.board.tobytes()) for each in games}
    residual_by_opening: dict[int, float] = defaultdict(float)
    for played in games:
        residual_by_opening[played.opening] += played.score(name) - share
    variance = (
        sum(residual**2 for residual in residual_by_opening.values()) / len(games) ** 2
    )
    return min(len(distinct), share * (1 - share) / variance if variance else math.inf)


def _cells(row: Standing) -> list[str]:
    counts = map(str, (row.wins, row.draws, row.losses))
    shares = f"{row.score:.0%}", f"{row.low:.0%} - {row.high:.0%}"
    return [shown_name(row.name), *counts, *shares]


def _aligned(row: Sequence[str], widths: Sequence[int]) -> str:
    gaps = [
        " " * (width - text_width(cell))
        for cell, width in zip(row, widths, strict=True)
    ]
    numbers = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
    return "  ".join([row[0] + gaps[0], *numbers])


def _html_row(tag: str, cells: Sequence[str]) -> str:
    return (
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"
    )
