"""Note today's lessons, so that hand-ins of them are still marked after they change.

python tools/record_release.py 0.2.0    # once, when that version is released
"""

import argparse
import json

from gomoku_lesson.classroom.marking import syllabus
from gomoku_lesson.saving import write_over


def record(version: str) -> None:
    stored = json.loads(syllabus.RELEASES.read_bytes())
    if version in stored["releases"]:
        raise SystemExit(f"{version} is recorded already, and learners may have it.")
    stored["releases"][version] = syllabus.outline(syllabus.installed_lessons())
    write_over(syllabus.RELEASES, json.dumps(stored, indent=1).encode() + b"\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    record(parser.parse_args().version)
