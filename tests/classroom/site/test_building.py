"""What can be known of a site without a browser."""

import gzip
import json
import os
import re
import sys
from importlib import metadata
from importlib.util import cache_from_source
from pathlib import Path

import pytest

from gomoku_lesson.classroom import ClassroomError
from gomoku_lesson.classroom.course.own_lessons import read_course
from gomoku_lesson.classroom.site import archive, building, publishing
from gomoku_lesson.classroom.site.distribution import LOCK, Distribution
from gomoku_lesson.classroom.site.font import course_font
from gomoku_lesson.cli import main
from gomoku_lesson.editions.answers import learner_edition
from gomoku_lesson.editions.files import lesson_files, notebook_files, stand_ins_beside
from gomoku_lesson.language import LANGUAGES
from gomoku_lesson.lessons.built import read_lesson
from tests.bare_python import run_bare

EXAMPLE = Path(__file__).parents[3] / "examples/my-course"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def contents(folder):
    files = (
        p for p in folder.rglob("*") if p.is_file() and p.name != publishing.RECORD
    )
    return {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in files}


@pytest.fixture
def published(tmp_path):
    """A folder with a first build in it, and a second build that is ready."""
    folder = write(tmp_path / "site", {"CNAME": "mine"})
    first = {"index.html": "1", "old/a.js": "1", "old.js": "1"}
    publishing.publish(write(tmp_path / "first", first), folder)
    return folder, write(tmp_path / "second", {"index.html": "2", "new/a.js": "2"})


def test_a_new_build_replaces_the_old_one_and_nothing_else(published):
    folder, second = published
    write(folder, {"old.js": "edited", "new/notes.txt": "mine"})
    publishing.publish(second, folder)
    mine = {"CNAME": "mine", "old.js": "edited", "new/notes.txt": "mine"}
    assert contents(folder) == mine | contents(second)
    assert not (folder / "old").exists()


@pytest.mark.parametrize("name", ["index.html", "new/a.js", "new", publishing.RECORD])
def test_a_file_in_the_way_stops_the_build_before_any_change(published, name):
    folder, second = published
    before = contents(write(folder, {name: "mine"}))
    with pytest.raises(ClassroomError, match=name.split("/")[-1]):
        publishing.publish(second, folder)
    assert contents(folder) == before


def test_a_build_that_was_cut_short_can_be_run_again(published, monkeypatch):
    folder, second = published
    write_over, written = publishing.write_over, []

    def fail_at_the_third(path, data):
        written.append(path)
        if len(written) == 3:
            raise KeyboardInterrupt
        write_over(path, data)

    monkeypatch.setattr(publishing, "write_over", fail_at_the_third)
    with pytest.raises(KeyboardInterrupt):
        publishing.publish(second, folder)
    publishing.publish(second, folder)
    assert contents(folder) == {"CNAME": "mine"} | contents(second)


def test_the_markers_leave_a_browser_only_what_it_uses():
    needed = archive.libraries(metadata.distribution("gomoku-lesson"))
    ipythons = archive.libraries(metadata.distribution("ipython"))
    assert not {"jedi", "psutil", "pexpect"} & ipythons.keys()
    assert needed.keys() - ipythons.keys() - {"psygnal", "typing-extensions"} == {
        *("anywidget", "babel", "charset-normalizer", "cloudpickle", "comm"),
        *("ipython", "ipywidgets", "sgfmill", "tqdm"),
    }


def test_without_its_tools_the_command_says_what_to_install(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "[site]" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_only_matplotlib_and_what_it_needs_are_copied_from_a_distribution(tmp_path):
    names = ["matplotlib", "kiwi-solver", "numpy", "scipy"]
    about = {"depends": [], "sha256": ""}
    packages = {n: {"file_name": f"{n}.whl", "imports": [n], **about} for n in names}
    packages["matplotlib"]["depends"] = ["Kiwi_Solver", "numpy"]
    lock = {"info": {"python": "3.14.2"}, "packages": packages}
    files = {f"{name}.whl": "" for name in names}
    full = write(tmp_path / "full", files | {LOCK: json.dumps(lock)})
    (part := tmp_path / "part").mkdir()
    settings = Distribution(full).add_to(part, ())
    assert contents(part).keys() == {LOCK, "matplotlib.whl", "kiwi-solver.whl"}
    assert settings["wheels"].keys() == {"matplotlib", "kiwi-solver"}
    assert not Distribution(full).elsewhere

    (full / "kiwi-solver.whl").unlink()
    with pytest.raises(ClassroomError, match=r"lacks kiwi-solver\.whl"):
        Distribution(full)
    with pytest.raises(ClassroomError, match="not an unpacked copy of Pyodide"):
        Distribution(tmp_path)


def test_an_extension_is_found_where_conda_on_windows_puts_it(tmp_path, monkeypatch):
    place = "share/jupyter/labextensions/anywidget/package.json"
    prefix = write(tmp_path / "env", {place: "{}"})
    about = {"METADATA": "Name: noarch", "RECORD": f"../../../{place},,"}
    write(prefix / "Lib/site-packages/noarch-1.dist-info", about)
    monkeypatch.syspath_prepend(prefix / "Lib/site-packages")
    monkeypatch.setattr(sys, "prefix", str(prefix))
    assert building._front_end("noarch", "anywidget") == (prefix / place).parent


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("站点 1")
    assert main(["site", str(folder), "--course", str(EXAMPLE)]) == 0
    return folder


def unpacked(site):
    with gzip.open(site / "jupyter/pyodide/archive.bin") as data:
        return {name: data.read(size) for name, size in json.loads(data.readline())}


@pytest.mark.slow
def test_no_notebook_holds_an_answer_and_the_stand_ins_remain(site, tmp_path):
    ours = {name: it for name, it in unpacked(site).items() if "/notebooks/" in name}
    write(tmp_path, {name[1:]: data.decode() for name, data in ours.items()})
    originals = [path for language in LANGUAGES for path in notebook_files(language)]
    originals += read_course(EXAMPLE).own_lessons("en")
    editions = {learner_edition(path): path for path in originals}
    assert not any("SOLUTION" in text for text in editions)
    found = [*site.rglob("*.ipynb"), *tmp_path.rglob("*.ipynb")]
    found = [path for path in found if path.stem != "jupyter-lite"]  # its settings
    assert len(found) == len(originals) + len(notebook_files("en"))
    for notebook in found:
        original = editions[notebook.read_text("utf-8")]
        if tmp_path in notebook.parents:
            read = read_lesson(notebook, stand_ins_beside(notebook))
            assert read == read_lesson(original)


@pytest.mark.slow
def test_every_link_leads_to_a_page_and_every_lesson_has_two(site):
    front = (site / "index.html").read_text("utf-8")
    for lesson in lesson_files():
        assert f'?path={lesson.name}"' in front
        assert f'"read/{lesson.stem}.html"' in front
    for page in [site / "index.html", *(site / "read").rglob("*.html")]:
        for link in re.findall(
            r'<a [^>]*href="([^":?#]+)["?#]', page.read_text("utf-8")
        ):
            assert (page.parent / link).is_file(), (page.name, link)


@pytest.mark.slow
def test_by_default_only_matplotlib_comes_from_another_host(site):
    script = (site / "service-worker.js").read_text("utf-8")
    wheels = re.findall(r'"https://[^"]*/(\w+)-[^"/]*\.whl"', script)
    assert {"matplotlib", "pillow", "kiwisolver"} < set(wheels)
    assert not {"numpy", "ipython"} & set(wheels)
    # What a teacher's own lesson imports must not bring a second numpy.
    others = json.loads((site / "jupyter/pyodide" / LOCK).read_bytes())["packages"]
    assert "pandas" in others and "numpy" not in others
    assert {name for it in others.values() for name in it["depends"]} <= others.keys()


@pytest.mark.slow
def test_what_a_first_board_imports_comes_with_bytecode(site):
    names = unpacked(site).keys()
    for module in "IPython/core/interactiveshell", "numpy/__init__", "asyncio/tasks":
        compiled = cache_from_source(f"{module}.py").replace(os.sep, "/")
        compiled = compiled.replace(sys.implementation.cache_tag, "cpython-314")
        assert any(name.endswith(compiled) for name in names), module


@pytest.mark.slow
def test_the_sites_font_draws_chinese_where_there_is_no_other(tmp_path):
    if not (font := course_font()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Noto Sans CJK.")
    (tmp_path / "chinese.otf").write_bytes(font)
    source = """
        from pathlib import Path
        from matplotlib.font_manager import fontManager
        from gomoku_lesson.figures import draw_board
        from gomoku_lesson.figures.painting import fonts

        fontManager.ttflist = [f for f in fontManager.ttflist if "DejaVu" in f.name]
        fonts.SITES_FONT = Path("chinese.otf").resolve()
        draw_board(9, title="黑棋赢了").png()  # A missing character would be a warning.
        print(*{Path(face.fname).name for face in fonts.chinese_font()})
    """
    assert run_bare(source, cwd=tmp_path) == "chinese.otf\n"
