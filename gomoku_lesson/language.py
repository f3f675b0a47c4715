"""The language of every message, and its translation from the .po files."""

import os
import reprlib
from collections.abc import Mapping, Sequence
from functools import cache
from io import StringIO
from pathlib import Path
from unicodedata import east_asian_width

from gomoku_lesson.errors import GomokuError

LANGUAGES = ("en", "zh")
# The choice lives in the environment so that kernels and workers inherit it.
_SETTING = "GOMOKU_LESSON_LANG"


def set_language(language: str) -> None:
    """Show boards, hints and errors in English ("en") or Chinese ("zh")."""
    if language not in LANGUAGES:
        message = _('There is no language {language!r}. Choose "en" or "zh".')
        raise GomokuError(message.format(language=language))
    os.environ[_SETTING] = language


def current_language() -> str:
    language = os.environ.get(_SETTING, "en")
    return language if language in LANGUAGES else "en"


def _(message: str) -> str:
    """The message in the current language."""
    return _catalogue(current_language()).get(message, message)


def ngettext(singular: str, plural: str, n: int) -> str:
    """The form of a message that suits the number n, in the current language."""
    # Chinese has one form for every number.
    return _catalogue(current_language()).get(singular, singular if n == 1 else plural)


def N_(message: str) -> str:
    """Mark a message for the catalogue now, to be translated with _() when shown."""
    return message


@cache
def _catalogue(language: str) -> dict[str, str]:
    """The translations, by their English or its singular."""
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    package = Path(__file__).parent
    lessons = sorted(package.glob(f"lessons/*/{language}.po"))
    translated = {}
    for path in [*lessons, *package.glob(f"locale/{language}/*.po")]:
        entries = path.read_text("utf-8").split("\n\n")
        if path in lessons:  # Only its messages, which name their file: not its text.
            entries = [entry for entry in entries if "\n#: " in f"\n{entry}"]
        for message in read_po(StringIO("\n".join(entries)), language):
            english, words = message.id, message.string
            if english and words and any(words):
                translated[_first_form(english)] = _first_form(words)
    return translated


def _first_form(forms: str | Sequence[str]) -> str:
    return forms if isinstance(forms, str) else forms[0]


def shortened(text: str, longest: int) -> str:
    """Someone else's text, cut to fit in a message, and fit for JSON or any file."""
    text = text if len(text) <= longest else text[:longest] + "…"
    return text.encode(errors="replace").decode()  # without lone surrogates


def text_width(text: str) -> int:
    """The width in Latin letters. A Chinese character takes two."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def choices(labels: Mapping[str, str]) -> str:
    """The names to type, each with its label where that says more: "renju" (连珠)."""
    return ", ".join(
        f'"{name}"' if label.lower() == name else f'"{name}" ({label})'
        for name, label in labels.items()
    )


def brief_repr(value: object) -> str:
    """Someone else's value, cut to fit in a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to write a number of thousands of digits
        return "…"
