"""One module a file format. To add one, write its module and list it here."""

from gomoku_lesson.records.formats import move_list, psq, sgf

# By suffix. A file is read as the first that recognises it, or else as a move list.
FORMATS = {"psq": psq.FORMAT, "sgf": sgf.FORMAT, "txt": move_list.FORMAT}
