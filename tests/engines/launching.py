"""Starts Firefox and WebKit under their WebDriver servers."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"These tests need {names[0]} on PATH.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # Without a screen it finds no mouse, and would pass for a touch screen. 6 is a fine pointer that hovers.
    options.set_preference("ui.primaryPointerCapabilities", 6)
    # Given its driver, Selenium downloads none.
    with webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver"))) as driver:
        yield driver


@contextmanager
def _display():
    """WebKitGTK cannot run without one."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    """The driver starts its own MiniBrowser."""
    program = _program("WebKitWebDriver")
    with _display() as display:
        # Emulating a graphics card takes more time than the pages do.
        variables = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
        service = webdriver.WebKitGTKService(program, env=os.environ | variables)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver
