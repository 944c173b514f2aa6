"""Firefox and WebKit, as the system has them. Each visits addresses and runs scripts."""

import os
import shutil
import socket
import subprocess
from collections import namedtuple
from contextlib import contextmanager

import pytest
from marionette_driver.geckoinstance import DesktopInstance, GeckoInstance
from marionette_driver.marionette import Marionette
from mozprofile import Preferences
from selenium import webdriver
from selenium.webdriver.common.utils import free_port, is_connectable

from tests.browser.test_play import eventually

Browser = namedtuple("Browser", "visit run")


def _program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    if not path and shutil.which("apt-get"):
        pytest.fail(f"{names[0]} is missing: `make browsers` installs it")
    return path or pytest.skip(f"this system has no {names[0]}")


@contextmanager
def _running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def _desktop(home):
    """An environment with a screen and a home of its own, and the port of a proxy that refuses everything."""
    screen = (_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1100x24")
    with _running(*screen, stdout=subprocess.PIPE, text=True) as xvfb, socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        display = f":{int(xvfb.stdout.readline())}"
        yield {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}, dead_end.getsockname()[1]


@contextmanager
def firefox(home):
    program, port = _program("firefox-esr", "firefox"), free_port()
    with _desktop(home) as (environment, proxy):
        # Mozilla's own settings for tests switch off updates, telemetry and the like.
        settings = GeckoInstance.required_prefs | DesktopInstance.desktop_prefs
        settings |= {
            "marionette.port": port,
            "network.dns.disabled": True,
            "network.proxy.type": 1,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "services.settings.server": "data:,#remote-settings-dummy/v1",
            "webgl.force-enabled": True,
        }
        for scheme in ("http", "ssl"):
            settings |= {f"network.proxy.{scheme}": "127.0.0.1", f"network.proxy.{scheme}_port": proxy}
        Preferences.write(str(home / "user.js"), settings)
        flags = ["--marionette", "--no-remote", "--profile", home]
        with _running(program, *flags, env=environment | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}):
            driver = Marionette("127.0.0.1", port=port)
            driver.start_session()
            yield Browser(
                driver.navigate, lambda code, *values: driver.execute_script(code, values, sandbox=None)
            )


@contextmanager
def webkit(home):
    program, port = _program("WebKitWebDriver"), free_port()
    with _desktop(home) as (environment, proxy):
        options = webdriver.WebKitGTKOptions()
        address = f"127.0.0.1:{proxy}"
        options.proxy = webdriver.Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        with _running(program, f"--port={port}", "--host=127.0.0.1", env=environment):
            eventually(lambda: is_connectable(port, "127.0.0.1"))
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as driver:
                driver.set_window_rect(width=1280, height=1100)
                yield Browser(driver.get, driver.execute_script)
