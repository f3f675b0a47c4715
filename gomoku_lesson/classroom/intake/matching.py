"""Find the person on a roster whom a name or an id points to."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from gomoku_lesson.classroom.intake.labels import HAN, words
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
        self._by_words = defaultdict(list)
        self._by_letters = defaultdict(list)
        self._by_word = defaultdict(list)
        for entry in entries:
            usernames = [each.partition("@")[0] for each in entry.ids]
            for key in {words(each) for each in [*entry.ids, *usernames]} - {()}:
                self._by_id[key].append(entry)
            last, _comma, first = entry.name.partition(",")
            name = words(f"{first} {last}")[:LONGEST_NAME]
            self._by_words[name].append(entry)
            # Surname first or last, and with spaces or, as Canvas has it, without.
            for letters in {"".join(name[n:] + name[:n]) for n in range(len(name))}:
                self._by_letters[letters].append(entry)
            for word in set(name):
                self._by_word[word].append(entry)

    def match(self, label: str, system_id: str = "", group: str = "") -> Match:
        """Who fits best. `group` is a class, which can tell namesakes apart."""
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
        """Inside a longer name, only what could not be there by chance is an id."""
        runs = [r for r in _runs(name) if re.search(r"\d{3}", "".join(r)) or len(r) > 3]
        return next((self._by_id[r] for r in [name, *runs] if r in self._by_id), [])

    def _named(self, name: tuple[str, ...]) -> Match:
        if entries := self._by_words.get(name) or self._by_letters.get("".join(name)):
            return Match(entries, BY_NAME)
        for run in _runs(name):
            if entries := self._by_letters.get("".join(run)):
                left = tuple(w for w in name if w not in run and not w.isdigit())
                partners = [e for r in _runs(left) for e in self._by_words.get(r, [])]
                return Match(entries + partners, BY_PART if left else BY_NAME)
        if not name or re.match(f"[{HAN}]", name[0]):  # 张伟 is not short for 张伟明.
            return Match()
        entries = self._by_word.get(name[0], [])
        fitting = [entry for entry in entries if set(name) <= set(words(entry.name))]
        return Match(fitting, BY_PART if fitting else 0)


def _runs(name: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Every stretch of its words, longest first."""
    lengths = range(min(len(name), LONGEST_NAME), 0, -1)
    return [name[i : i + n] for n in lengths for i in range(len(name) - n + 1)]
