"""Work a view from plain Python, through the messages and controls a browser uses."""

import json
import time

from gomoku_lesson.core.points import to_point

BLACK_WINS = "h8 a1 i8 a3 j8 a5 k8 a7 l8"


def controls(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from controls(child)


def control(view, description):
    found = (c for c in controls(view) if getattr(c, "description", "") == description)
    return next(found)


def press(view, description):
    control(view, description).click()


def choose(view, description, label):
    control(view, description).label = label


def surface(view):
    return next(c for c in controls(view) if hasattr(c, "scene"))


def scene(view):
    """The scene as the browser gets it."""
    return json.loads(json.dumps(surface(view).scene))


def send(view, **message):
    surface(view)._handle_custom_msg(message, [])


def click(view, names, stamp=None):
    for name in names.split():
        point = list(to_point(name, view.game.size))
        seen = scene(view).get("stamp") if stamp is None else stamp
        send(view, kind="click", point=point, stamp=seen)


def with_files_open(view):
    control(view, "Save and open").value = True
    return view


def upload(view, name, data):
    file = {"name": name, "size": len(data)}
    control(view, "Upload")._handle_custom_msg(file, [memoryview(data)])


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.002)


def wait_for_message(view, text):
    wait_until(lambda: text in scene(view)["message"])


def wait_for_computer(view):
    wait_until(lambda: not scene(view)["thinking"])


def first_free(game):
    return game.empty_points()[0]
