"""Each lesson's time and memory, beside a kernel that only loads the libraries.

Run: python benchmarks/lessons.py
"""

import threading
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"


def measure(notebook: nbformat.NotebookNode) -> tuple[float, float]:
    """Seconds from top to bottom, and the peak MB of the kernel with its workers."""
    peak, done = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                children = psutil.Process().children(recursive=True)
                peak = max(peak, sum(child.memory_info().rss for child in children))

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    NotebookClient(notebook, resources={"metadata": {"path": NOTEBOOKS}}).execute()
    done.set()
    return time.perf_counter() - start, peak / 1e6


def main() -> None:
    cell = nbformat.v4.new_code_cell("import ipywidgets, matplotlib.figure, numpy")
    bare_seconds, bare_memory = measure(nbformat.v4.new_notebook(cells=[cell]))
    print(f"{'libraries alone':26} {bare_seconds:4.1f} s {bare_memory:13.0f} MB")
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        seconds, memory = measure(nbformat.read(path, as_version=4))
        print(
            f"{path.stem:26} {seconds:4.1f} s ({seconds / bare_seconds:4.1f}x) "
            f"{memory:5.0f} MB ({memory / bare_memory:.1f}x)"
        )


if __name__ == "__main__":
    main()
