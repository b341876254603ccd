"""Start Firefox and WebKit. Playwright drives only its own builds of them, so Selenium does."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from support import unavailable

QUIET_FIREFOX = {
    "app.update.disabledForTesting": True,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.failover_direct": False,
    "toolkit.telemetry.enabled": False,
}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or unavailable(f"{names[0]} is not on the PATH")


@contextmanager
def loopback_only():
    """A proxy for every other host, on a port that is held and never answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        dead = f"127.0.0.1:{held.getsockname()[1]}"
        yield Proxy({"httpProxy": dead, "sslProxy": dead, "noProxy": ["127.0.0.1"]})


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True  # a window cannot be as narrow as a phone, but its viewport can
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(program("geckodriver"))
    with loopback_only() as options.proxy, webdriver.Firefox(options, service) as driver:
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport={"width": 360, "height": 740}
        )
        yield driver


@contextmanager
def screen():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    with screen() as display, loopback_only() as options.proxy:
        service = webdriver.WebKitGTKService(path, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(450, 800)  # about the narrowest that it allows
            yield driver
