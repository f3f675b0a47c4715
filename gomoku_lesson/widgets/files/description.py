"""What a board says about a game that it has opened."""

from gomoku_lesson.core.game import Game
from gomoku_lesson.core.points import color_name
from gomoku_lesson.language import _, shortened
from gomoku_lesson.records import Record
from gomoku_lesson.records.reading import GameFile
from gomoku_lesson.widgets.surface.scene import Note

_LONGEST_NAME, _LONGEST_COMMENT = 60, 500  # characters


def open_game(file: GameFile, number: int) -> tuple[Record, Game, Note]:
    """Game `number`, counted from 1, and what to say about it."""
    record, total = file.records[number - 1], len(file.records)
    game, problems = record.replay()
    problems, lines = [*file.notes, *problems], _about(record, game)
    if total > 1:
        place = _("Game {number} of {total}.")
        lines.insert(0, place.format(number=number, total=total))
    return record, game, Note("\n".join(problems + lines), bool(problems))


def ending_off_the_board(record: Record, game: Game) -> str:
    """In words, a result that stones cannot show: a resignation or a forfeit, say."""
    is_plain_win = (record.claimed_result or "").upper() in ("B+", "W+")
    return "" if game.is_over or is_plain_win else record.describe_result()


def _about(record: Record, game: Game) -> list[str]:
    lines = []
    if record.black or record.white:
        black, white = (
            shortened(n, _LONGEST_NAME) for n in (record.black, record.white)
        )
        players = _("Black: {black}. White: {white}.")
        lines.append(players.format(black=black or "?", white=white or "?"))
    if ending := ending_off_the_board(record, game):
        lines.append(ending)
    elif record.claimed_winner and record.claimed_winner != game.winner:
        claim = _("The file says that {color} won. The board does not show that.")
        lines.append(claim.format(color=color_name(record.claimed_winner)))
    elif lines and game.outcome:
        lines.append(game.outcome.describe())
    if record.comment:
        lines.append(shortened(record.comment, _LONGEST_COMMENT))
    return lines
