import _thread
import asyncio
import os
import sys
import threading
import time
from contextlib import ExitStack

import pytest

from gomoku_lesson.classroom.marking.kernel import wait_for


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no RLIMIT_NOFILE")
def test_ten_kernels_files_fit_where_the_limit_is_a_macs():
    import resource

    async def open_many():
        with ExitStack() as files:
            for _file in range(10 * 40):
                files.callback(os.close, os.open(os.devnull, os.O_RDONLY))
            return "opened"

    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        assert wait_for(open_many()) == "opened"
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


def test_ctrl_c_is_heard_while_marking_waits():
    async def wait_long():
        # As on Windows, this asks for a KeyboardInterrupt but cuts no wait short.
        threading.Timer(0.05, _thread.interrupt_main).start()
        await asyncio.sleep(20)

    started = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        wait_for(wait_long())
    assert time.monotonic() - started < 19
