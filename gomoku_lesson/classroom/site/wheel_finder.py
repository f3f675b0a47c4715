"""In the browser, fetch matplotlib and what it needs when each is first imported."""

import io
import sysconfig
from collections.abc import Callable
from hashlib import sha256
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any
from zipfile import ZipFile


class WheelFinder:
    """The last of `sys.meta_path`, so it is asked only for what is not installed."""

    def __init__(
        self, wheels: dict[str, dict[str, str]], download: Callable[[str], Any]
    ) -> None:
        self._wheels, self._download = wheels, download

    def find_spec(self, name: str, *_where: object) -> ModuleSpec | None:
        # Each is tried once, or every picture would wait for a blocked host.
        if not (wheel := self._wheels.pop(name, None)):
            return None
        data = self._download(wheel["file"]).to_bytes()
        if sha256(data).hexdigest() != wheel["sha256"]:
            return None
        with ZipFile(io.BytesIO(data)) as files:
            files.extractall(sysconfig.get_path("purelib"))
        invalidate_caches()
        return PathFinder.find_spec(name)
