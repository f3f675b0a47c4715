"""Find pairs of hand-ins that agree in most answers, and in unusual ones.

Short right answers are alike by nature. So code is unusual only if it is not in the
starter, not in the worked answer (the last hint gives its lines), and not common in the
class. benchmarks/alike.py measures the limits below.
"""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from copydetect import CodeFingerprint

from gomoku_lesson.editions.answers import teacher_source
from gomoku_lesson.lessons.built import ExerciseCell

# A piece is this many characters of code, without spaces or comments, where every name
# counts as the same letter. So renaming hides nothing.
PIECE = 20
MOST_HOLDERS = 5  # A piece that more learners have is common.
AGREEMENT = 0.8  # Two answers agree if both have this share of their pieces.
# How many unusual pieces make a pair: in several answers together, or in one alone.
IN_SEVERAL, IN_EACH, IN_ONE = 40, 5, 300
LONGEST_ANSWER = 20_000
NOT_CODE = re.compile(
    r'""".*?"""|^(check|hint|print)\([^\n]*', re.DOTALL | re.MULTILINE
)

Pieces = dict[str, set[int]]  # By exercise.


@dataclass(frozen=True)
class Pair:
    learners: tuple[str, str]
    exercises: list[str]  # In which they agree.


def alike_pairs(
    answers: Mapping[str, Mapping[str, str]], cells: Mapping[str, ExerciseCell]
) -> list[Pair]:
    """From one lesson's code, by learner and exercise."""
    pieces = {
        learner: {name: _pieces(code) for name, code in own.items()}
        for learner, own in answers.items()
    }
    given = {name: _given(cells.get(name)) for name in set().union(*pieces.values())}
    pairs = []
    for (one, other), unusual in sorted(_unusual_in_common(pieces, given).items()):
        both = [name for name in pieces[one] if name in pieces[other]]
        agreed = [
            name for name in both if _agree(pieces[one][name], pieces[other][name])
        ]
        counts = [unusual[name] for name in agreed if unusual[name] >= IN_EACH]
        in_several = len(counts) > 1 and sum(counts) >= IN_SEVERAL
        in_one = max(counts, default=0) >= IN_ONE
        if in_one or (in_several and len(agreed) > len(both) / 2):
            pairs.append(Pair((one, other), agreed))
    return pairs


def _unusual_in_common(
    pieces: dict[str, Pieces], given: Pieces
) -> dict[tuple[str, str], Counter[str]]:
    """For each two learners who share unusual pieces, how many in each exercise."""
    holders = defaultdict(list)
    for learner, own in pieces.items():
        for name in own:
            for piece in own[name] - given[name]:
                holders[name, piece].append(learner)
    shared: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (name, _piece), learners in holders.items():
        if len(learners) <= MOST_HOLDERS:
            for two in combinations(learners, 2):
                shared[two][name] += 1
    return shared


def _agree(one: set[int], other: set[int]) -> bool:
    return len(one & other) >= AGREEMENT * len(one | other)


def _given(cell: ExerciseCell | None) -> set[int]:
    if cell:
        return _pieces(cell.starter) | _pieces(teacher_source(cell.source))
    return set()


def _pieces(code: str) -> set[int]:
    text = io.StringIO(NOT_CODE.sub("", code[:LONGEST_ANSWER]))
    found = CodeFingerprint("", k=PIECE, win_size=1, language="python", fp=text)
    return set(map(int, found.hashes))
