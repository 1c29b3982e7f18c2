"""WebKitGTK and Firefox at a phone's size. Each keeps its files in `home`.

Both take the server under test as their proxy. That gives it a name which is no secure context,
and keeps whatever else they ask for on this machine.
"""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy

from tests.support.machine import program
from tools.browser_files import GECKODRIVER

WIDTH, HEIGHT = 390, 664
VIEWPORT = "return [innerWidth, innerHeight]"


def _proxy(port):
    address = f"127.0.0.1:{port}"
    return Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address})


def _environment(home):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": str(home), "LANGUAGE": "en", "LC_ALL": "C.UTF-8"}


@contextmanager
def _display():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(home, port):
    path = program("WebKitWebDriver")
    # Otherwise the toolbar keeps the window 447 px wide.
    theme = home / ".config/gtk-3.0/gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text("* {min-width: 0; padding: 0; margin: 0}")
    options = webdriver.WebKitGTKOptions()
    options.proxy = _proxy(port)
    with _display() as display:
        environment = _environment(home) | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            toolbar = HEIGHT - driver.execute_script(VIEWPORT)[1]
            driver.set_window_size(WIDTH, HEIGHT + toolbar)
            yield driver


@contextmanager
def firefox(home, port):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.proxy = _proxy(port)
    path = str(GECKODRIVER) if GECKODRIVER.exists() else program("geckodriver")
    service = webdriver.FirefoxService(path, env=_environment(home))
    with webdriver.Firefox(options, service) as driver:
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": WIDTH, "height": HEIGHT}
        )
        yield driver


ENGINES = {"webkit": webkit, "firefox": firefox}
