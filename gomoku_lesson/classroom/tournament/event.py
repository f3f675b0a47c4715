"""The games of a tournament: those that are due, those played, and playing more."""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from time import monotonic
from typing import Any

import numpy as np

from gomoku_lesson.classroom.tournament.pairing import meetings
from gomoku_lesson.classroom.tournament.standings import Floats
from gomoku_lesson.classroom.tournament.store import Store
from gomoku_lesson.classroom.tournament.trial import Entrant
from gomoku_lesson.core.game import Game
from gomoku_lesson.players.matches.one_game import MatchGame, Pairing
from gomoku_lesson.players.matches.openings import starting_games
from gomoku_lesson.players.matches.pool import WorkerPool

SLOW_MOVES = 60  # a game is drawn when it has lasted as long as this many may take
FEWEST_GAMES = 20  # for each player, unless the number of openings is given
# For the estimate alone: a usual game's moves, and what loading and refereeing cost.
USUAL_MOVES, SECONDS_A_GAME = 30, 0.05

Meeting = list[Pairing]  # two players on one opening, once with each colour


@dataclass(frozen=True)
class Settings:
    move_limit: float
    megabytes: int
    seed: int
    minutes: float  # after which no meeting starts
    openings: int | None  # for each pair
    levels: Sequence[str]
    jobs: int | None
    is_sandboxed: bool = True


class Event:
    """All the games. Each depends on its two players and the settings alone."""

    def __init__(
        self,
        entrants: list[Entrant],
        settings: Settings,
        store: Store,
        clock_scale: float,
    ):
        self.entrants, self.settings, self._store = entrants, settings, store
        self.game_limit = SLOW_MOVES * settings.move_limit * clock_scale
        self._players = [each for each in entrants if each.player]
        self._numbers = {each.key: n for n, each in enumerate(self._players)}
        rivals = max(1, len(self._players) - 1)
        self.openings = settings.openings or math.ceil(FEWEST_GAMES / 2 / rivals)
        self.games: list[MatchGame] = []
        self.total = 0
        self._due: dict[frozenset[int], list[Meeting]] = {}
        self._find_due_games()

    def seconds_needed(self, jobs: int) -> float:
        """A guess, from how quick each player was at its trial."""
        total = 0.0
        for pair, due in self._due.items():
            both = sum(self._players[n].seconds_a_move for n in pair)
            game = min(USUAL_MOVES / 2 * both, self.game_limit)
            total += (game + SECONDS_A_GAME) * sum(map(len, due))
        return total / jobs

    def play(self, pool: WorkerPool, end: float) -> Iterator[None]:
        """Yields after each meeting. None starts once the clock has passed `end`."""

        def hold(meeting: Meeting) -> None:
            for pairing in meeting:
                black, white = (each.player for each in self._both(pairing))
                assert black and white
                played = pool.play(pairing, black, white)
                self._store.add(played, self._terms(pairing))
                self.games.append(played)

        for _done in pool.map_unordered(hold, self._meetings_until(end, pool)):
            yield

    def points(self, players: Sequence[Entrant]) -> Floats:
        """What each of these players has taken from each other."""
        numbers = {each.key: n for n, each in enumerate(players)}
        points = np.zeros((len(players), len(players)))
        for played in self.games:
            black, white = numbers[played.black], numbers[played.white]
            points[black, white] += played.score(played.black)
            points[white, black] += played.score(played.white)
        return points

    def _find_due_games(self) -> None:
        for pair in combinations(range(len(self._players)), 2):
            due = self._due[frozenset(pair)] = []
            for opening in range(1, self.openings + 1):
                meeting = []
                for pairing in self._meeting(pair, opening):
                    self.total += 1
                    if played := self._store.find(pairing, self._terms(pairing)):
                        self.games.append(played)
                    else:
                        meeting.append(pairing)
                due += [meeting] if meeting else []

    def _meeting(self, pair: tuple[int, int], opening: int) -> Meeting:
        keys = sorted(self._players[n].key for n in pair)
        seed = zlib.crc32(ascii((self.settings.seed, keys, opening)).encode())
        [start] = starting_games(1, Game(), seed)
        limits = self.settings.move_limit, self.game_limit
        return [
            Pairing(black, white, opening, start, seed ^ turn, *limits)
            for turn, (black, white) in enumerate((keys, keys[::-1]))
        ]

    def _meetings_until(self, end: float, pool: WorkerPool) -> Iterator[Meeting]:
        held = np.zeros((len(self._players),) * 2, dtype=int)
        for (first, second), due in self._due.items():
            if due and len(due[0]) == 1 and monotonic() < end:
                yield due.pop(0)  # it was interrupted between its two games
            held[first, second] = held[second, first] = self.openings - len(due)
        for pair in meetings(
            held,
            self.openings,
            lambda: self.points(self._players),
            lambda number: pool.has_idle_worker(self._players[number].player),
        ):
            if monotonic() > end:
                return
            yield self._due[frozenset(pair)].pop(0)

    def _both(self, pairing: Pairing) -> list[Entrant]:
        keys = pairing.black, pairing.white
        return [self._players[self._numbers[key]] for key in keys]

    def _terms(self, pairing: Pairing) -> dict[str, Any]:
        """All that a game's result depends on."""
        return {
            "players": [[each.key, each.version] for each in self._both(pairing)],
            "opening": pairing.opening,
            "seed": self.settings.seed,
            "seconds": [float(pairing.move_limit * n) for n in (1, SLOW_MOVES)],
            "megabytes": self.settings.megabytes,
        }
