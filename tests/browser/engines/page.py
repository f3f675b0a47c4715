"""What a person can do on a page, written once for any browser with a WebDriver."""

import json
import time
from abc import ABC, abstractmethod

from selenium.webdriver import Keys
from selenium.webdriver.remote.command import Command

from tests.browser.hosts import PATIENCE

WIDTH, HEIGHT = 1280, 720
# The place of a click, once the element is in view with nothing over it.
AIM = """async ([selector, text, across, down]) => {
    const element = [...document.querySelectorAll(selector)].find(
        (each) => !each.disabled && (!text || each.textContent.trim() === text));
    if (!element) return null;
    element.scrollIntoView({ block: "nearest" });
    const place = () => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width * across, y + height * down].map(Math.round);
    };
    const before = String(place());
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const hit = document.elementFromPoint(...place());
    const isClear = element.contains(hit) || hit?.contains(element);
    return isClear && String(place()) === before ? place() : null;
}"""

# WebDriver cannot work the system's file dialog, so it is kept from opening.
CATCH_DIALOG = """() => {
    window.fileField = null;
    window.addEventListener("click", (event) => {
        if (event.target.type !== "file") return;
        event.preventDefault();
        window.fileField = event.target;
    }, true);
}"""


def eventually(look, expected):
    """Look until the answer is the expected one."""
    deadline = time.monotonic() + PATIENCE
    while (seen := look()) != expected and time.monotonic() < deadline:
        time.sleep(0.1)
    assert seen == expected, f"saw {seen!r}, expected {expected!r}"


class Page(ABC):
    """Stands in for Playwright's page as far as `Notebook` needs.

    Clicks and keys come from the browser itself: none is made in JavaScript.
    """

    def __init__(self, downloads):
        self.downloads = downloads
        self.patience = PATIENCE

    @abstractmethod
    def goto(self, url): ...

    @abstractmethod
    def reload(self): ...

    @abstractmethod
    def resolve(self, promise):
        """The string that this JavaScript expression resolves to."""

    @abstractmethod
    def perform(self, source):
        """Carry out the actions of one WebDriver input source."""

    @abstractmethod
    def choose_file(self, field, path):
        """Give a file to the field that this JavaScript expression names."""

    def set_default_timeout(self, milliseconds):
        self.patience = milliseconds / 1000

    def wait_for_timeout(self, milliseconds):
        time.sleep(milliseconds / 1000)

    def evaluate(self, function, argument=None):
        call = f"(async () => await ({function})({json.dumps(argument)}) ?? null)()"
        return json.loads(self.resolve(f"{call}.then(JSON.stringify)"))

    def wait_for_function(self, function, argument=None):
        deadline = time.monotonic() + self.patience
        while not (answer := self.evaluate(function, argument)):
            assert time.monotonic() < deadline, f"gave up on {argument or function}"
            time.sleep(0.1)
        return answer

    def read(self, selector, attribute=None):
        """The text, or an attribute, of each element that matches."""
        script = """([selector, name]) => [...document.querySelectorAll(selector)]
            .map((each) => name ? each.getAttribute(name) : each.textContent)"""
        return self.evaluate(script, [selector, attribute])

    def expect(self, selector, *values, attribute=None):
        eventually(lambda: self.read(selector, attribute), list(values))

    def expect_words(self, selector, words):
        def look():
            text = " ".join(self.read(selector))
            return words if words in text else text

        eventually(look, words)

    def hover(self, selector, text=None, at=(0.5, 0.5)):
        """`at` is across and down, as fractions of the element."""
        self._mouse(self._move_to(selector, text, at))

    def click(self, selector, text=None, at=(0.5, 0.5)):
        self._mouse(
            self._move_to(selector, text, at),
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        )

    def press(self, *chords):
        """Each is a character or a name in `Keys`, or several, as in SHIFT+ENTER."""
        for chord in chords:
            keys = [getattr(Keys, key, key) for key in chord.split("+")]
            actions = [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
            self.perform({"type": "key", "id": "keyboard", "actions": actions})

    def upload(self, button, path):
        """Click a button that opens the file dialog, and answer for the dialog."""
        self.evaluate(CATCH_DIALOG)
        self.click("button", button)
        self.wait_for_function("() => Boolean(window.fileField)")
        self.choose_file("window.fileField", path)

    def _move_to(self, selector, text, at):
        x, y = self.wait_for_function(AIM, [selector, text, *at])
        return {"type": "pointerMove", "x": x, "y": y, "duration": 0}

    def _mouse(self, *actions):
        mouse = {"type": "pointer", "parameters": {"pointerType": "mouse"}}
        self.perform({**mouse, "id": "mouse", "actions": actions})


class SeleniumPage(Page):
    def __init__(self, driver, downloads):
        super().__init__(downloads)
        self._driver = driver

    def goto(self, url):
        self._driver.get(url)

    def reload(self):
        self._driver.refresh()

    def resolve(self, promise):
        return self._driver.execute_script(f"return {promise}")

    def perform(self, source):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def choose_file(self, field, path):
        self.resolve(field).send_keys(str(path))
