"""Find the person on a roster whom a name or an id points to."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from gomoku_lesson.classroom.intake.names import HAN, one_contains_other, words
from gomoku_lesson.classroom.intake.roster import Entry

LONGEST_NAME = 12  # In words, or Chinese characters.
BY_PART, BY_NAME, BY_ID = 1, 2, 3


@dataclass
class Match:
    """Everybody who fits, and how well."""

    entries: list[Entry] = field(default_factory=list)
    strength: int = 0
    other_name: bool = False  # The id is theirs, but the name is not.


class Roster:
    """A class list to look people up in."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._by_id = defaultdict(list)
        self._by_letters = defaultdict(list)
        self._by_word = defaultdict(list)
        for entry in entries:
            usernames = [each.partition("@")[0] for each in entry.ids]
            for key in {words(each) for each in [*entry.ids, *usernames]} - {()}:
                self._by_id[key].append(entry)
            names = [words(each)[:LONGEST_NAME] for each in entry.names]
            # Surname first or last, and with spaces or, as Canvas has it, without.
            turned = {"".join(x[n:] + x[:n]) for x in names for n in range(len(x))}
            for letters in turned:
                self._by_letters[letters].append(entry)
            for word in set(names[0]):
                self._by_word[word].append(entry)

    def match(self, label: str, system_id: str = "", group: str = "") -> Match:
        """Who fits best. `group` is a class, which can tell namesakes apart."""
        if not self.entries:
            return Match()
        name = words(label)
        named = self._named(name)
        numbered = self._by_id.get(words(system_id)) or self._numbered(name)
        if both := [entry for entry in numbered if entry in named.entries]:
            return Match(both, BY_ID)
        if numbered and named.strength == BY_NAME:
            return Match([*numbered, *named.entries], BY_NAME)
        if numbered:
            return Match(numbered, BY_ID, bool(system_id) and name != words(system_id))
        in_class = [e for e in named.entries if group and group in e.cells.values()]
        return Match(in_class or named.entries, named.strength)

    def _numbered(self, name: tuple[str, ...]) -> list[Entry]:
        """Those whose id is the name, or a part that cannot be there by chance."""
        runs = [r for r in _runs(name) if re.search(r"\d{3}", "".join(r)) or len(r) > 3]
        return next((self._by_id[r] for r in [name, *runs] if r in self._by_id), [])

    def _named(self, name: tuple[str, ...]) -> Match:
        name = tuple(word for word in name if not word.isdigit() or len(word) < 3)
        if entries := self._by_letters.get("".join(name)):
            exact = [entry for entry in entries if words(entry.name) == name]
            return Match(exact or entries, BY_NAME)
        candidates = {e: None for word in name for e in self._by_word.get(word, [])}
        text = " ".join(name)
        fitting = [each for each in candidates if one_contains_other(text, each.name)]
        if re.match(f"[{HAN}]", text):  # 张伟 is not short for 张伟明.
            fitting = [e for e in fitting if " ".join(words(e.name)) in text]
        return Match(fitting, BY_PART if fitting else 0)


def _runs(name: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Every stretch of its words, longest first."""
    lengths = range(min(len(name), LONGEST_NAME), 0, -1)
    return [name[i : i + n] for n in lengths for i in range(len(name) - n + 1)]
