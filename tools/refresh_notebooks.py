"""Build the lessons from their folders, run them and save them.

Run: python run.py refresh [LESSON ...]   (every lesson, if none is named)
"""

import argparse
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from gomoku_lesson.core.errors import GomokuError
from gomoku_lesson.language import LANGUAGES, set_language
from gomoku_lesson.saving import write_over
from tools.lessons import tables
from tools.lessons.building import build, built_path
from tools.lessons.questions import questions_file, questions_text
from tools.lessons.source import (
    SOURCES,
    LessonSource,
    SourceError,
    lesson_folders,
    name_of,
    read_lesson,
)
from tools.lessons.words import all_chinese, po_file, update_po_file

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def read(path: Path) -> NotebookNode:
    if not path.exists():
        return nbformat.v4.new_notebook()
    return nbformat.read(path, as_version=4)


def save(notebook: NotebookNode, path: Path) -> None:
    # In one step, as a lesson that is running may read this one's worked answers.
    path.parent.mkdir(exist_ok=True)
    write_over(path, f"{nbformat.writes(notebook)}\n".encode())


def run(notebook: NotebookNode, path: Path, earlier: NotebookNode) -> bool:
    """Run a notebook and save it, the same way every time. False if a cell failed."""
    try:
        NotebookClient(
            notebook,
            record_timing=False,
            extra_arguments=["--IPKernelApp.log_level=ERROR"],
            store_widget_state=False,
            coalesce_streams=True,
            resources={"metadata": {"path": path.parent}},
        ).execute()
    except CellExecutionError as error:
        print("FAILED", os.path.relpath(path), re.sub(r"\x1b\[.*?m", "", str(error)))
        return False
    notebook.metadata.language_info = {"name": "python"}  # not this machine's version
    outputs = {cell.source: cell.get("outputs") for cell in earlier.cells}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            _keep_only_the_picture(output)
        # Timings differ on every run. Delete the notebook to renew them.
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            cell.outputs = outputs.get(cell.source) or cell.outputs
    save(notebook, path)
    print("saved", os.path.relpath(path), flush=True)
    return True


def _keep_only_the_picture(output: NotebookNode) -> None:
    data = output.get("data", {})
    # A saved widget would show "model not found"; its picture stays instead.
    data.pop(WIDGET_VIEW, None)
    # Every viewer shows the PNG. JupyterLab takes the <img> tag, for its alt text.
    if "image/png" in output.get("metadata", {}):
        output.metadata = {"image/png": output.metadata["image/png"]}


def refresh(editions: list[tuple[LessonSource, str]]) -> bool:
    """Build and run each (lesson, language). False if any failed."""
    paths = [built_path(*edition) for edition in editions]
    notebooks = [build(*edition) for edition in editions]
    earlier = [read(path) for path in paths]
    # All are written before any runs: the course's stand-ins are their worked answers.
    for notebook, path in zip(notebooks, paths, strict=True):
        save(notebook, path)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all([*pool.map(run, notebooks, paths, earlier)])


def choose(name: str, folders: list[Path]) -> Path:
    """The folder that is meant by 3, 03, 03_wins_diagonals, cube or its own path."""
    for folder in folders:
        lesson = Path(name_of(folder)).name
        if Path(name).stem.zfill(2) in (folder.name, lesson, lesson.split("_")[0]):
            return folder
    names = ", ".join(folder.name for folder in folders)
    raise SourceError(f"There is no lesson {name}. Choose from: {names}")


def translated_lessons(lessons: list[LessonSource]) -> list[LessonSource]:
    """Update their .po files. Gives those with no empty entry, and names the rest."""
    elsewhere, complete = all_chinese(), []
    for lesson in lessons:
        if empty := update_po_file(lesson, elsewhere):
            print(f"{len(empty)} to translate in {os.path.relpath(po_file(lesson))}")
        else:
            complete.append(lesson)
    return complete


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python run.py refresh", description=__doc__)
    parser.add_argument("lessons", metavar="LESSON", nargs="*", help="such as 3")
    parser.add_argument("--lang", choices=LANGUAGES, help="only this edition")
    parser.add_argument("--no-run", action="store_true", help="leave the notebooks")
    options = parser.parse_args(arguments)
    set_language("en")
    every = lesson_folders(SOURCES)
    folders = [choose(name, every) for name in options.lessons] or every
    chosen = [read_lesson(folder / "lesson.md") for folder in folders]
    for lesson in (each for each in chosen if not each.is_extra):
        write_over(questions_file(lesson), questions_text(lesson).encode())
    languages = [options.lang] if options.lang else LANGUAGES
    editions = [(lesson, "en") for lesson in chosen if "en" in languages]
    if "zh" in languages:
        editions += [(lesson, "zh") for lesson in translated_lessons(chosen)]
    succeeded = options.no_run or refresh(editions)
    if not options.lessons:  # Every lesson shares these pages.
        for path, text in tables.pages(chosen).items():
            path.write_text(text, "utf-8", newline="\n")
    return 0 if succeeded and len(editions) == len(chosen) * len(languages) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (SourceError, GomokuError) as error:
        sys.exit(str(error))
