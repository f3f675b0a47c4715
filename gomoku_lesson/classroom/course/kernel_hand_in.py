"""hand_in() for the page's button, which is hand_in.js in the JupyterLab extension."""

from base64 import b64encode

from IPython.display import display

from gomoku_lesson.errors import GomokuError
from gomoku_lesson.language import current_language, set_language
from gomoku_lesson.program.handing_in import hand_in, stored_name


def reply(name: str, language: str) -> None:
    """Send the page the zip, or else what is missing. `name` may be empty."""
    before = current_language()
    set_language(language)
    try:
        answer = _answer(name or stored_name())
    except GomokuError as error:
        answer = {"error": str(error)}
    finally:
        set_language(before)
    display({"application/json": answer}, raw=True)


def _answer(name: str) -> dict[str, object]:
    if not name:
        return {"needsName": True}
    done = hand_in(name)
    return {
        "file": done.path.name,
        "zip": b64encode(done.path.read_bytes()).decode(),
        "headline": done.headline,
        "details": "\n".join([*done.warnings, *done.notes]),
        "hasWarning": done.has_warning,
    }
