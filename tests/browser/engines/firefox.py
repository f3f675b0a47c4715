"""Firefox, through WebDriver BiDi.

Selenium would need geckodriver, which Debian lacks. Firefox serves BiDi itself.
"""

import json
import os
import re
import shutil
import subprocess
from contextlib import closing, contextmanager
from itertools import count

from websocket import create_connection

from tests.browser.engines.page import HEIGHT, WIDTH, Page, eventually
from tests.browser.hosts import PATIENCE, running

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
NEEDS = {"Firefox": PROGRAM}
# Firefox adds its own settings for automation to these.
PREFERENCES = {
    "network.dns.disabled": True,  # with no proxy either, it cannot call home
    "network.proxy.type": 0,
    "network.connectivity-service.enabled": False,
    "browser.download.folderList": 2,  # the folder in browser.download.dir
    "browser.download.alwaysOpenPanel": False,
    "dom.max_script_run_time": 0,
}


@contextmanager
def open_page(home):
    log = home / "firefox.log"
    preferences = PREFERENCES | {"browser.download.dir": str(home)}
    lines = [f'user_pref("{k}", {json.dumps(v)});' for k, v in preferences.items()]
    (home / "user.js").write_text("\n".join(lines), encoding="utf-8")
    command = [PROGRAM, "--headless", "--no-remote", "--profile", home]
    with (
        log.open("wb") as output,
        running(
            [*command, "--remote-debugging-port=0", "about:blank"],
            env=os.environ | {"HOME": str(home)},
            stdout=output,
            stderr=subprocess.STDOUT,
        ),
    ):

        def addresses():
            text = log.read_text(encoding="utf-8", errors="replace")
            return re.findall(r"BiDi listening on (ws://\S+)\s", text)

        eventually(lambda: len(addresses()), 1)
        socket = create_connection(
            f"{addresses()[0]}/session", timeout=2 * PATIENCE, suppress_origin=True
        )
        with closing(socket):
            yield FirefoxPage(socket, home)


class FirefoxPage(Page):
    def __init__(self, socket, downloads):
        super().__init__(downloads)
        self._socket, self._ids = socket, count()
        self._send("session.new", capabilities={})
        # A new tab, because the first leaves the keyboard in the address bar.
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._send("browsingContext.setViewport", context=self._tab, viewport=size)

    def goto(self, url):
        self._send(
            "browsingContext.navigate", context=self._tab, url=url, wait="complete"
        )

    def reload(self):
        self._send("browsingContext.reload", context=self._tab, wait="complete")

    def resolve(self, promise):
        return self._value_of(promise)["value"]

    def perform(self, source):
        self._send("input.performActions", context=self._tab, actions=[source])

    def choose_file(self, field, path):
        element = self._value_of(field)
        self._send(
            "input.setFiles", context=self._tab, element=element, files=[str(path)]
        )

    def _value_of(self, expression):
        answer = self._send(
            "script.evaluate",
            expression=expression,
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]

    def _send(self, method, **params):
        number = next(self._ids)
        self._socket.send(
            json.dumps({"id": number, "method": method, "params": params})
        )
        while (answer := json.loads(self._socket.recv())).get("id") != number:
            pass  # the late answer to a test that gave up
        assert answer["type"] == "success", f"{method}: {answer['message']}"
        return answer["result"]
