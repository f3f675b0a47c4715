"""Re-execute lessons and save them, the same way every time.

Run: python run.py refresh [NOTEBOOK ...]   (every lesson, if none is named)
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> Path:
    notebook = nbformat.read(path, as_version=4)
    earlier = {cell.id: cell.get("outputs") for cell in notebook.cells}
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata.language_info = {"name": "python"}  # not this machine's version
    for cell in notebook.cells:
        # A saved widget would show "model not found"; its picture stays instead.
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
        # Timings differ on every run. Clear such a cell's output to renew it.
        if "nbval-ignore-output" in cell.metadata.get("tags", []) and earlier[cell.id]:
            cell.outputs = earlier[cell.id]
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return path


def main() -> None:
    os.environ.pop("GOMOKU_LESSON_LANG", None)
    named = [Path(name) for name in sys.argv[1:]]
    paths = named or sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("zh/*.ipynb")])
    with ProcessPoolExecutor() as pool:
        for path in pool.map(refresh, paths):
            print("saved", os.path.relpath(path))


if __name__ == "__main__":
    main()
