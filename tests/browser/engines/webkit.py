"""WebKitGTK's MiniBrowser, through Selenium, on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver

from tests.browser.engines.page import HEIGHT, WIDTH, SeleniumPage
from tests.browser.hosts import PATIENCE, running

NEEDS = {name: shutil.which(name) for name in ("WebKitWebDriver", "Xvfb")}
TOOLBAR = 38  # pixels


@contextmanager
def open_page(home):
    size = f"{WIDTH}x{HEIGHT + TOOLBAR}x24"
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size]
    with running(command, stdout=subprocess.PIPE, text=True) as screen:
        # Nothing of the user's own desktop, settings or proxy.
        environment = {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "HOME": str(home),  # downloads go here
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "GSETTINGS_BACKEND": "memory",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        # Given the driver's path, Selenium does not go looking for one to download.
        service = webdriver.WebKitGTKService(
            NEEDS["WebKitWebDriver"],
            env=environment,
            log_output=str(home / "webkit.log"),
        )
        with webdriver.WebKitGTK(service=service) as driver:
            driver.set_window_rect(0, 0, WIDTH, HEIGHT + TOOLBAR)
            driver.set_script_timeout(PATIENCE)
            yield SeleniumPage(driver, home)
