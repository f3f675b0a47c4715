"""Chromium through Selenium, so that one scenario can run in all three engines."""

import os
import shutil
from contextlib import contextmanager

from selenium import webdriver

from tests.browser.engines.page import HEIGHT, WIDTH, SeleniumPage
from tests.browser.hosts import BROWSER_COMMANDS, PATIENCE
from tests.classroom.site.visiting import OFFLINE

NEEDS = {
    "Chromium": next(filter(None, map(shutil.which, BROWSER_COMMANDS)), None),
    "chromedriver": shutil.which("chromedriver"),
}


@contextmanager
def open_page(home):
    options = webdriver.ChromeOptions()
    options.binary_location = NEEDS["Chromium"]
    flags = ["--headless", f"--window-size={WIDTH},{HEIGHT}", *OFFLINE]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # It does not start as root without this.
    for flag in [*flags, f"--user-data-dir={home / 'profile'}"]:
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(home)})
    service = webdriver.ChromeService(NEEDS["chromedriver"])
    with webdriver.Chrome(options, service) as driver:
        driver.set_script_timeout(PATIENCE)
        yield SeleniumPage(driver, home)
