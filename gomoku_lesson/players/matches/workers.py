"""Share the games out among the cores.

Each game gets fresh copies of its two players, with their modules, and its own seed. No
game can then affect another, so the results do not depend on the number of workers.
"""

from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress

from gomoku_lesson.players.asking import AnyPlayer, Reply
from gomoku_lesson.players.gomocup import Engine
from gomoku_lesson.players.matches.copies import CannotLoad, Packed, pack, unpack
from gomoku_lesson.players.matches.one_game import (
    Asker,
    MatchGame,
    Pairing,
    Seat,
    play_game,
    seeded,
)
from gomoku_lesson.running.background import has_threads

MOST_PRINTED = 20_000  # characters, by all the players that are in workers


def play_all(
    pairings: Sequence[Pairing], players: Mapping[str, AnyPlayer], workers: int | None
) -> Generator[tuple[int, MatchGame], None, None]:
    """Yield each pairing's index with its game, as the games finish."""
    packed = {name: data for name, player in players.items() if (data := pack(player))}
    left = dict(enumerate(pairings))
    # One worker means this very process, but a file is never trusted with that.
    is_apart = workers != 1 or any(each.is_from_file for each in packed.values())
    sendable = {
        index: pairing
        for index, pairing in left.items()
        if pairing.black in packed and pairing.white in packed
    }
    if sendable and is_apart and has_threads():  # the tables need them
        with suppress(ImportError, OSError, NotImplementedError):  # and processes
            for index, played in _play_apart(sendable, packed, workers):
                del left[index]
                yield index, played
    for index, pairing in left.items():  # what was not sent is played here
        with ExitStack() as stack:
            black, white = (
                _seat_here(players[name], packed.get(name), pairing, stack)
                for name in (pairing.black, pairing.white)
            )
            stack.enter_context(seeded(pairing.seed))
            played = play_game(pairing, black, white)
        yield index, played


def _play_apart(
    pairings: Mapping[int, Pairing], packed: Mapping[str, Packed], workers: int | None
) -> Iterator[tuple[int, MatchGame]]:
    # Imported here, as a browser has no psutil.
    from gomoku_lesson.players.matches.tables import Tables
    from gomoku_lesson.running.processes import cores

    def play(index: int) -> MatchGame | None:
        pairing = pairings[index]
        with suppress(CannotLoad):
            return tables.play(pairing, packed[pairing.black], packed[pairing.white])
        return None

    with Tables(workers or cores(), printing=MOST_PRINTED) as tables:
        for index, played in tables.share_out(play, pairings):
            if played:
                yield index, played


def _seat_here(
    player: AnyPlayer, packed: Packed | None, pairing: Pairing, engines: ExitStack
) -> Asker:
    seat = Seat(player)
    if packed:
        try:
            seat = unpack(packed, pairing)
        except CannotLoad as error:
            if packed.is_from_file:
                refusal = Reply(None, str(error))
                return lambda game, seconds: refusal
    if isinstance(seat.player, Engine):
        engines.enter_context(seat.player)
    return seat.ask
