"""Which cell a board belongs to, so that running the cell again finds its game."""

from collections import Counter

from IPython.core.getipython import get_ipython

from gomoku_lesson.learner_folder import notebook_path

_boards_made: Counter[str] = Counter()  # by each run of a cell


def claim_place() -> str:
    """Such as "00_play.ipynb/cell-02/1", for that cell's first board.

    Only a notebook that a person has open names its cells. Scripts, tests and marking
    get "", so their boards always begin as their code says.
    """
    request = getattr(get_ipython(), "parent_header", {})
    cell = request.get("metadata", {}).get("cellId")
    if not cell:
        return ""
    run = request["header"]["msg_id"]
    _boards_made[run] += 1
    return f"{notebook_path().name}/{cell}/{_boards_made[run]}"
