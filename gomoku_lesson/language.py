"""The language of every message, through one gettext catalogue."""

import gettext
import io
import os
import reprlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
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
    return _catalogue(current_language()).gettext(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    """The form of a message that suits the number n, in the current language."""
    return _catalogue(current_language()).ngettext(singular, plural, n)


def N_(message: str) -> str:
    """Mark a message for the catalogue now, to be translated with _() when shown."""
    return message


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import Catalog, mofile, pofile

    whole = Catalog(language)
    for part in (files("gomoku_lesson") / "locale" / language).iterdir():
        if part.name.endswith(".po"):
            with part.open("rb") as source:
                for message in pofile.read_po(source):
                    if message.id:
                        whole[message.id] = message
    # Compiled here, in memory, so that no compiled copy can go stale.
    compiled = io.BytesIO()
    mofile.write_mo(compiled, whole)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def shortened(text: str, longest: int) -> str:
    """Someone else's text, cut to fit in a message."""
    return text if len(text) <= longest else text[:longest] + "…"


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
