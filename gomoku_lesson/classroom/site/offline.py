"""The service worker's list of files, with which the site works with no network."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from gomoku_lesson.classroom.site.publishing import digests

# No browser that can run the site asks for these.
_UNUSED = re.compile(r"^\.|\.(eot|ttf)$|/fa-.*\.svg$|licenses\.json$")


def write_service_worker(site: Path, app: str, elsewhere: Mapping[str, str]) -> None:
    """Any change to a file changes this one, which is how browsers learn of it."""
    own = {name: it for name, it in digests(site).items() if not _UNUSED.search(name)}
    files = {name: digest[:16] for name, digest in {**own, **elsewhere}.items()}
    script = f"""self.FILES = {json.dumps(files, indent=0)};
importScripts("{app}/extensions/gomoku-site/cache.js", "{app}/service-worker.js");
"""
    (site / "service-worker.js").write_text(script, encoding="utf-8")
