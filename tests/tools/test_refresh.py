"""Building lessons, on a small course of its own."""

import json

import pytest

from gomoku_lesson.editions.answers import learner_edition, teacher_edition
from tools import refresh_notebooks
from tools.lessons import words
from tools.lessons.building import build, built_path, is_stale
from tools.lessons.questions import questions_text
from tools.lessons.source import SourceError, read_lesson
from tools.lessons.tables import filled

SOURCE = '''---
builds: A doubler
---

# 1. Doubling

**What is twice two?**

```text
2

4
```

```python tags=["setup"]
from gomoku_lesson import (
    Game,
)
```

```python
game = Game(rule="renju")  # a new game
state = {"turn": "#DDB878"}
print("Turn", state["turn"], f"after {len(game.moves)} moves", "h8 i9")
```

```python tags=["exercise"]
def double(n):
    """Twice n."""
    ### BEGIN SOLUTION
    return 2 * n
    ### END SOLUTION
    #| return ...  # fill this in
```
'''
CHINESE = {
    "A doubler": "加倍器",
    "# 1. Doubling": "# 第 1 课　加倍",
    "**What is twice two?**": "**二的两倍是几？**",
    "a new game": "新的一盘",
    "Turn": "轮到",
    "after {len(game.moves)} moves": "第 {len(game.moves)} 手之后",
    "Twice n.": "n 的两倍。",
    "fill this in": "填在这里",
}


@pytest.fixture
def write(tmp_path):
    def write(text=SOURCE):
        path = tmp_path / "gomoku_lesson/lessons/l01_doubling/lesson.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "notebooks").mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        return read_lesson(path)

    return write


def translate(lesson):
    words.update_po_file(lesson, {})
    text = words.po_file(lesson).read_text("utf-8")
    for english, chinese in CHINESE.items():
        text = text.replace(f'{english}"\nmsgstr ""', f'{english}"\nmsgstr "{chinese}"')
    words.po_file(lesson).write_text(text, "utf-8")


def test_words_need_chinese_and_code_does_not(write):
    assert words.update_po_file(write(), {}) == list(CHINESE)


def test_the_chinese_edition_differs_only_in_words_and_language(write):
    translate(lesson := write())
    _, setup, shown, exercise = build(lesson, "zh").cells
    assert setup.source.endswith('import set_language\n\nset_language("zh")')
    assert shown.source == (
        'game = Game(rule="renju")  # 新的一盘\nstate = {"turn": "#DDB878"}\n'
        'print("轮到", state["turn"], f"第 {len(game.moves)} 手之后", "h8 i9")'
    )
    assert exercise.source.endswith("#| return ...  # 填在这里")


@pytest.mark.parametrize("words_used", ["第 {n} 手", 'x", 1, "{len(game.moves)}'])
def test_chinese_cannot_change_the_code(write, words_used):
    with pytest.raises(SourceError, match="changes the code"):
        words.translated(write(), {"after {len(game.moves)} moves": words_used})


def test_changed_english_loses_its_chinese_but_the_translator_sees_it(write):
    translate(write())
    lesson = write(SOURCE.replace("twice two", "twice three"))
    for _refresh in range(2):
        assert words.update_po_file(lesson, {}) == ["**What is twice three?**"]
        assert "# Before: **二的两倍" in words.po_file(lesson).read_text("utf-8")
    assert "**What is twice two?**" not in words.read_chinese(lesson)


def test_ids_and_the_version_change_no_more_than_they_must(write):
    def built(old="", new=""):
        return build(write(SOURCE.replace(old, new)), "en")

    first, answer, prose = built(), built("2 * n", "n + n"), built("two?", "2?")
    assert is_stale(first, answer) and is_stale(first, prose)
    assert not is_stale(first, built())
    assert first.metadata == answer.metadata != prose.metadata
    assert [c.id for c in first.cells[1:]] == [c.id for c in prose.cells[1:]]


def test_tables_follow_the_lessons(write):
    translate(lesson := write())
    page = "<!-- table: {} -->\n| a | b |\n|---|---|\n| old | row |\n\nMore."
    for name, language, row in [
        ("lessons", "zh", "[1. 加倍](notebooks/zh/01_doubling.ipynb) | 加倍器"),
        ("periods", "en", "[1. Doubling](#1-doubling) | 1"),
        ("exercises", "en", "1 | `double` | "),
    ]:
        expected = page.format(name).replace("old | row", row)
        assert filled(page.format(name), [lesson], language) == expected


def test_a_refresh_runs_the_lesson_and_repeats_exactly(write):
    lesson = write(SOURCE + "\n```python\nprint(double(21))\n```\n")
    saved = []
    for _refresh in range(2):
        assert refresh_notebooks.refresh([(lesson, "en")])
        saved.append(built_path(lesson, "en").read_bytes())
    assert saved[0] == saved[1]
    assert json.loads(saved[0])["cells"][-1]["outputs"][0]["text"] == ["42\n"]


QUESTIONS = """
<!-- stop -->
That is the first period.

```python
define_prediction("twice", question="Twice 21?", answer=42, why="Add it to itself.")
```

```python tags=["proof"]
21 + 21
```

```python tags=["retired"]
define_prediction("thrice", question="Thrice 1?", answer=3, why="Count them.")
```

> **Exit question.** Why?

<!-- model-answer: why_double -->
Because two is two.

# Teacher's notes

**Aims.** To double.
"""


def test_only_the_teacher_gets_answers_and_nobody_gets_the_notes(write):
    lesson = write(SOURCE + QUESTIONS)
    refresh_notebooks.save(build(lesson, "en"), path := built_path(lesson, "en"))
    teachers, learners = teacher_edition(path), learner_edition(path)
    assert (
        'predict(\\"twice\\")' in learners and 'exit_answer(\\"why_double' in learners
    )
    for answer in ("Add it to itself.", "Because two is two.", "2 * n"):
        assert answer in teachers and answer not in learners
    for unbuilt in ("21 + 21", "thrice", "To double."):
        assert unbuilt not in teachers + learners
    assert list(json.loads(questions_text(lesson))["predictions"]) == [
        "twice",
        "thrice",
    ]


def test_one_po_file_has_the_text_the_questions_and_the_checks(write):
    lesson = write(SOURCE + QUESTIONS)
    lesson.path.with_name("checks.py").write_text('N_("You add.")', "utf-8")
    empty = words.update_po_file(lesson, {"Count them.": "数一数。"})
    wanted = {"**Aims.** To double.", "Twice 21?", "Because two is two.", "You add."}
    assert wanted <= set(empty)
    assert words.read_chinese(lesson) == {"Count them.": "数一数。"}


def test_the_guide_and_the_weeks_follow_the_notes_and_the_stops(write):
    lesson = write(SOURCE + QUESTIONS)
    guide = filled("<!-- plans -->\nold\n<!-- end of plans -->", [lesson], "en")
    assert "## 1. Doubling\n\n**Aims.** To double." in guide and "old" not in guide
    term = "<!-- table: weeks -->\n| a | b |\n|---|---|\n"
    term += "| {} | 1. Doubling |\n| {} | Test |"
    assert filled(term.format("", ""), [lesson], "en") == term.format("1–2", "3")


@pytest.mark.parametrize("mark", ["<!-- stpo -->\nRest.", "<!-- stop -->\n\nRest."])
def test_a_misspelt_or_loose_mark_is_refused(write, mark):
    with pytest.raises(SourceError, match="A mark is one of"):
        write(f"{SOURCE}\n{mark}\n")
