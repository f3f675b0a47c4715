import re
from string import Formatter

import pytest

from gomoku_lesson import Game, GomokuError, load_games, set_language
from gomoku_lesson.players.levels import LEVELS, level_choices
from tools.po_files import CATALOGUE, PACKAGE, messages_in, read_po, translations
from tools.update_catalogue import messages


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    parts = Formatter().parse(text)
    return {(name, spec, kind) for _text, name, spec, kind in parts if name is not None}


def test_every_message_is_translated_and_none_is_left_over():
    assert set(translations(read_po(CATALOGUE.glob("*.po")))) == set(messages())


def test_translations_keep_their_fields():
    of_the_package = translations(read_po(CATALOGUE.glob("*.po")))
    for entry in read_po(PACKAGE.rglob("*.po")):
        in_code = any(file.endswith(".py") for file, _line in entry.locations)
        if in_code or entry.id in of_the_package:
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


def test_levels_rules_and_system_errors_are_named_in_chinese(tmp_path):
    assert level_choices().startswith('"beginner", "classic"')
    set_language("zh")
    assert f'"classic" ({LEVELS["classic"].label})' in level_choices()
    with pytest.raises(GomokuError, match="连珠"):
        Game(rule="caro")
    with pytest.raises(GomokuError, match="没有这个文件"):
        load_games(tmp_path / "gone.sgf")


def test_a_mistakes_text_is_a_message_with_or_without_a_marker(tmp_path):
    code = 'Mistake("a", "One, " "two.").edit("x", "y")\nMistake("b", N_("Three."))'
    (tmp_path / "checks.py").write_text(code, "utf-8")
    assert [text for _path, text in messages_in(tmp_path)] == ["One, two.", "Three."]
