"""`python -m gomoku_lesson` is `gomoku-lesson`, for when that is not on the PATH."""

import sys

from gomoku_lesson.cli import main

if __name__ == "__main__":
    sys.exit(main())
