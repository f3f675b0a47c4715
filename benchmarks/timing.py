"""Time one call in processor time, so that other programs do not count."""

import time


def timed(action, *arguments):
    """The call's result, and the seconds that it took."""
    start = time.process_time()
    return action(*arguments), time.process_time() - start


def seconds(action, *arguments):
    return timed(action, *arguments)[1]
