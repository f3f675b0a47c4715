"""A lesson's shape, read from its source, by docs/contributor/lessons.md's rules."""

import ast
import builtins
import keyword
import re
import symtable
from itertools import groupby

import nbformat
import pytest

from gomoku_lesson.classroom.course.handout import hand_out
from gomoku_lesson.editions.answers import learner_source
from gomoku_lesson.language import LANGUAGES
from gomoku_lesson.lessons.catalogue import EXERCISES
from tools.lessons.source import read_lessons

COURSE = read_lessons()
LESSONS = [each for each in COURSE if each.number]  # 00_play is only for playing
every_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda each: each.name)
with_projects = pytest.mark.parametrize(
    "lesson",
    LESSONS + [each for each in COURSE if each.name.startswith("projects/")],
    ids=lambda each: each.name,
)


def code(lesson):
    return [cell for cell in lesson.cells if cell.kind == "code"]


@with_projects
def test_the_first_code_cell_is_the_setup_and_only_imports(lesson):
    first, *others = code(lesson)
    assert "setup" in first.tags and not any("setup" in cell.tags for cell in others)
    kinds = {type(statement) for statement in ast.parse(first.text).body}
    assert kinds <= {ast.Import, ast.ImportFrom}


@every_lesson
def test_the_setup_imports_hand_in_and_progress(lesson):
    imports = ast.parse(code(lesson)[0].text).body
    assert {"hand_in", "progress"} <= {n.name for each in imports for n in each.names}


def global_names(table):
    for symbol in table.get_symbols():
        if symbol.is_global() and symbol.is_referenced():
            yield symbol.get_name()
    for inner in table.get_children():
        yield from global_names(inner)


@with_projects
def test_a_cell_uses_only_its_own_names_and_the_setups(lesson):
    setup, *others = code(lesson)
    for text in (t for cell in others for t in (cell.text, learner_source(cell.text))):
        table = symtable.symtable(f"{setup.text}\n{text}", lesson.name, "exec")
        made = {each.get_name() for each in table.get_symbols() if each.is_local()}
        assert set(global_names(table)) - made - set(dir(builtins)) == set(), text


@every_lesson
def test_the_learner_acts_early_and_often(lesson):
    acts = [
        bool(cell.exercise or cell.prediction or cell.exit_question)
        for cell in code(lesson)
    ]
    first, *later = (len(list(run)) for is_act, run in groupby(acts) if not is_act)
    assert first <= 3
    assert max(later, default=0) <= 4


@every_lesson
def test_each_exercise_is_one_cell_that_ends_in_its_check(lesson):
    cells = [cell for cell in code(lesson) if cell.exercise]
    defined = [each.id for each in EXERCISES.values() if each.lesson == lesson.number]
    assert sorted(cell.exercise for cell in cells) == sorted(defined)
    for cell in cells:
        assert cell.text.endswith(f'\ncheck("{cell.exercise}", {cell.exercise})')


@every_lesson
def test_only_optional_exercises_follow_the_recap(lesson):
    after_recap = False
    for cell in lesson.cells:
        after_recap |= "## Recap" in cell.text
        if cell.exercise:
            assert ("stretch" in cell.tags) == after_recap, cell.exercise
    assert after_recap


@every_lesson
def test_a_prediction_has_a_cell_of_its_own(lesson):
    for cell in code(lesson):
        if "predict(" in cell.text:
            assert cell.text == f'predict("{cell.prediction}")'


@every_lesson
def test_the_notes_name_real_mistakes_and_answer_their_questions(lesson):
    exercises = [each for each in EXERCISES.values() if each.lesson == lesson.number]
    known = {mistake.id for each in exercises for mistake in each.mistakes}
    [expect] = re.findall(r"(?m)^\*\*Expect.*", lesson.notes)
    assert set(re.findall("`([a-z]+_[a-z_]+)`", expect)) <= known
    [rows] = re.findall(r"\| Ask \| Answer \|\n.*((?:\n\|.*)+)", lesson.notes)
    for row in rows.strip().split("\n"):
        assert re.fullmatch(r"\| .+\? \| .+ \|", row)


@every_lesson
def test_the_notes_plan_each_period(lesson):
    assert lesson.notes.count("| Minutes | Plan |") == lesson.periods


@every_lesson
def test_every_assert_says_something(lesson):
    for cell in code(lesson):
        for node in ast.walk(ast.parse(cell.text)):
            assert not isinstance(node, ast.Assert) or node.msg, ast.unparse(node)


@pytest.mark.parametrize("language", LANGUAGES)
def test_links_lead_only_to_the_learners_folder(tmp_path, language):
    hand_out(tmp_path, language)
    there = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")}
    for lesson in COURSE:
        for cell in nbformat.read(tmp_path / f"{lesson.name}.ipynb", 4).cells:
            if cell.cell_type == "markdown":
                prose = re.sub("`.*?`", "", cell.source)
                targets = re.findall(r'(?:\]\(|href="|src=")(?!data:)([^)"#]+)', prose)
                assert set(targets) <= there, lesson.name


def shapes(text):
    """Its lines of code with no names, so that a renamed copy is still a copy."""

    def blank(word):
        is_pythons = keyword.iskeyword(word[0]) or word[0] in dir(builtins)
        return word[0] if is_pythons else "_"

    lines = (line.partition("#")[0].strip() for line in text.split("\n"))
    return [re.sub(r"(?<![.\w])[a-z_]\w*", blank, line) for line in lines if line]


def gives_away(earlier, exercise):
    answer = re.search(r"BEGIN SOLUTION(.*)END SOLUTION", exercise, re.DOTALL)[1]
    lines, seen = shapes(answer), shapes(earlier)
    found = [line in seen or line.removeprefix("return ") in seen for line in lines]
    return sum(found) >= 0.8 * len(lines)


def test_a_renamed_copy_gives_an_answer_away():
    exercise = "### BEGIN SOLUTION\nif n > 0:\n    return n % 2\n### END SOLUTION"
    assert gives_away("def odd(k):\n    if k > 0:\n        return k % 2", exercise)
    assert not gives_away("if k > 0:\n    print(k)", exercise)


@with_projects
def test_no_answer_stands_in_an_earlier_cell(lesson):
    for place, cell in enumerate(lesson.cells):
        for earlier in lesson.cells[:place] if cell.exercise else []:
            # Code in a sentence counts as a line.
            shown = learner_source(earlier.text).replace("`", "\n")
            assert not gives_away(shown, cell.text), (cell.exercise, earlier.text)


def test_the_learner_writes_160_lines_in_lessons_1_to_7():
    required = [
        cell
        for lesson in LESSONS[:7]
        for cell in code(lesson)
        if cell.exercise and "stretch" not in cell.tags
    ]
    written = 0
    for cell in required:
        given = learner_source(cell.text).split("\n")
        lines = [x for x in cell.text.split("\n") if x.strip()[:1] not in ("", "#")]
        written += sum(line not in given for line in lines)
    assert written >= 160
