"""What the course's notes cost a kernel, against a plain one.

Run: python -m benchmarks.notes
"""

from statistics import median

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from gomoku_lesson.classroom.course.launch import JUPYTER_FILES

STEPS = {"started": "", "after a lesson's imports": "from gomoku_lesson import check"}
ROUNDS = 5


def costs(kernel_dirs: list[str]) -> list[tuple[float, float]]:
    """Processor seconds and megabytes so far, at each step."""
    specs = KernelSpecManager(kernel_dirs=kernel_dirs)
    manager = KernelManager(kernel_spec_manager=specs)
    manager.start_kernel(extra_arguments=["--IPKernelApp.log_level=ERROR"])
    client, kernel = manager.client(), psutil.Process(manager.provisioner.pid)
    client.start_channels()
    client.wait_for_ready()
    found = []
    for code in STEPS.values():
        if code:
            client.execute_interactive(code)
        found.append((sum(kernel.cpu_times()[:2]), kernel.memory_info().rss / 2**20))
    client.stop_channels()
    manager.shutdown_kernel(now=True)
    return found


if __name__ == "__main__":
    ours = [str(JUPYTER_FILES / "kernels")]
    rounds = [(costs(ours), costs([])) for _ in range(ROUNDS)]
    for step, name in enumerate(STEPS):
        time, memory = (
            median(noted[step][kind] / plain[step][kind] for noted, plain in rounds)
            for kind in (0, 1)
        )
        print(f"{name}: {time:.2f}x the processor time, {memory:.2f}x the memory")
