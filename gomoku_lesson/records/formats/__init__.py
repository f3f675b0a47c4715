"""One module a file format. To add one, write its module and list it here."""

from gomoku_lesson.records.file_format import Format, ReadOnlyFormat
from gomoku_lesson.records.formats import c5, move_list, playok, psq, sgf

# By the suffix that the board saves and lists them under.
FORMATS = {"psq": psq.FORMAT, "sgf": sgf.FORMAT, "txt": move_list.FORMAT}
READ_ONLY = {"c5": c5.FORMAT, "pgn": playok.FORMAT}


def format_of(text: str) -> Format | ReadOnlyFormat:
    """The first that recognises the text, or else a move list."""
    known: list[Format | ReadOnlyFormat] = [*FORMATS.values(), *READ_ONLY.values()]
    return next((each for each in known if each.recognises(text)), move_list.FORMAT)
