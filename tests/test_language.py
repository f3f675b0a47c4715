import re
from string import Formatter

import pytest

from gomoku_lesson import Game, GomokuError, set_language
from tools.update_catalogue import messages, translations


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    parts = Formatter().parse(text)
    return {(name, spec, kind) for _text, name, spec, kind in parts if name is not None}


def test_every_message_is_translated_and_none_is_left_over():
    translated = {
        entry.id for entry in translations() if entry.id and all(forms(entry.string))
    }
    assert translated == set(messages())


def test_translations_keep_their_fields():
    for entry in translations():
        if entry.id:
            assert not entry.fuzzy
            assert fields(forms(entry.string)[0]) == fields(forms(entry.id)[-1]), (
                entry.id
            )


def test_errors_follow_the_language():
    set_language("zh")
    with pytest.raises(GomokuError) as error:
        Game.from_moves("h8 h8")
    assert not re.search("[a-z]{3}", str(error.value))
    with pytest.raises(GomokuError, match="fr"):
        set_language("fr")
