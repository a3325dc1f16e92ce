"""WebKit, the engine of every iPhone, at phone size on a screen of its own."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from tests.servers import PATIENCE

# Selenium would otherwise look for drivers, and report its use, on the internet.
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}

DRIVER = "/usr/bin/WebKitWebDriver"
# The toolbar would keep the window 447 px wide.
NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 4px; }"
NAMED = """const [selector, name] = arguments;
    const nameOf = (one) => one.getAttribute("aria-label") ?? (one.labels?.[0] ?? one).innerText;
    return [...document.querySelectorAll(selector)]
        .find((each) => each.getClientRects().length && nameOf(each).includes(name));"""


@contextmanager
def screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def open_webkit(server, home):
    """The server is the browser's proxy, so that a name that is not secure reaches loopback."""
    styles = home / ".config/gtk-3.0/gtk.css"
    styles.parent.mkdir(parents=True)
    styles.write_text(NARROW_TOOLBAR)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    proxy = f"127.0.0.1:{server.port}"
    options.proxy = Proxy({"httpProxy": proxy, "sslProxy": proxy})
    with screen() as display:
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display, "LANG": "C.UTF-8"}
        service = webdriver.WebKitGTKService(DRIVER, env=env | {"NO_AT_BRIDGE": "1"})
        with webdriver.WebKitGTK(options, service) as driver:
            yield WebKit(driver, server.url)


class WebKit:
    """What a person does. Each step waits for what it needs."""

    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin
        driver.set_window_size(375, 700)

    def open(self, path):
        self.driver.get(self.origin + path)

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition(), f"Waited in vain for {what}")

    def named(self, selector, name):
        return self.driver.execute_script(NAMED, selector, name)

    def press(self, name, within="body"):
        """A control that has only just appeared is covered for a moment, and refuses the click."""
        self.until(lambda: self._click(self.named(f"{within} :is(a, button)", name)), name)

    def type(self, label, text):
        self.until(lambda: self.named("input", label), label).send_keys(text)

    def sees(self, text, within="body"):
        shown = "return document.querySelector(arguments[0]).innerText"
        self.until(lambda: text in self.driver.execute_script(shown, within), text)
        page = "document.documentElement"
        assert self.driver.execute_script(f"return {page}.scrollWidth <= {page}.clientWidth")

    def reads(self, tally, sync="Saved"):
        self.sees(tally, "#tally")
        self.sees(sync, "#sync")

    def _click(self, element):
        if element:
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
        return element
