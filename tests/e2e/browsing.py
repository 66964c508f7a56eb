"""Real headless browsers, used with real keys, clicks and taps."""

import os
import shutil

import pytest
from harness import ROOT, wait_for
from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.firefox.service import Service as FirefoxService

# Widths and heights.
PHONE, PHONE_ON_ITS_SIDE, DESKTOP = (390, 740), (844, 360), (1920, 1080)


class Browser:
    driver = None

    def open(self, place, fragment=""):
        self.driver.get((place if isinstance(place, str) else place.as_uri()) + fragment)
        if place != "about:blank":
            self.wait_until_shown()

    def reload(self):
        """As a person does it. Firefox's driver would bypass the service worker."""
        self.js("(window.stale = true, location.reload())")
        wait_for(lambda: not self.js("window.stale"))
        self.wait_until_shown()

    def wait_until_shown(self):
        wait_for(lambda: self.each("main", "tagName"))

    def js(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def each(self, selector, value="textContent"):
        return self.js(f"[...document.querySelectorAll({selector!r})].map((e) => e.{value})")

    def text(self, selector):
        return "".join(self.each(selector))

    def wait_for_text(self, selector, text):
        """Until the elements' text has `text` in it."""
        try:
            wait_for(lambda: text in self.text(selector))
        except AssertionError:
            raise AssertionError(f"{selector} is {self.text(selector)!r}, not {text!r}") from None

    def find(self, selector, number=0):
        wait_for(lambda: len(self.each(selector, "tagName")) > number)
        return self.driver.find_elements("css selector", selector)[number]

    def click(self, selector, number=0):
        self.find(selector, number).click()

    def point_at(self, selector, clicks=1):
        """Clicks on whatever is on top at that element."""
        mouse = ActionChains(self.driver, duration=0).move_to_element(self.find(selector))
        (mouse.click() if clicks == 1 else mouse.double_click()).perform()

    def tap(self, selector, number=0):
        finger = ActionBuilder(self.driver, mouse=PointerInput("touch", "finger"), duration=0)
        finger.pointer_action.move_to(self.find(selector, number)).pointer_down().pointer_up()
        finger.perform()

    def choose(self, selector, value):
        self.find(selector)
        self.driver.execute_script(f"""
            const control = document.querySelector({selector!r});
            control.value = {value!r};
            for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
        """)

    def press(self, *keys, pause=0):
        """`pause` is in seconds, after each key."""
        actions = ActionChains(self.driver)
        for key in keys:
            actions.send_keys(key).pause(pause)
        actions.perform()

    def is_on_screen(self, selector):
        """Whether there are such elements, and all lie wholly in the window."""
        boxes = self.each(selector, "getBoundingClientRect().toJSON()")
        width, height = self.js("[innerWidth, innerHeight]")
        return boxes != [] and all(
            box["width"] > 0
            and min(box["left"], box["top"], width - box["right"], height - box["bottom"]) > -1
            for box in boxes
        )


class Chromium(Browser):
    def __init__(self, *flags):
        if not shutil.which("chromedriver"):
            pytest.skip("needs Chromium and its driver")
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        quiet = ["gpu", "quic", "background-networking", "component-update", "sync"]
        for flag in [
            "--headless",
            "--no-first-run",
            *(f"--disable-{each}" for each in quiet),
            *flags,
        ]:
            options.add_argument(flag)
        # Chromium looks up its maker's hosts at every start; only loopback is wanted here.
        options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(
            service=ChromeService(shutil.which("chromedriver")), options=options
        )
        self.emulate()

    def emulate(self, width=1200, height=800, touch=False, **media):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})
        features = [
            {"name": name.replace("_", "-"), "value": value} for name, value in media.items()
        ]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def errors(self):
        """Those of scripts and the content policy; a judge that has gone is not the page's."""
        return [
            each["message"]
            for each in self.driver.get_log("browser")
            if each["source"] != "network"
        ]


class Firefox(Browser):
    def __init__(self):
        options = webdriver.FirefoxOptions()
        tools = ROOT / "build/geckodriver"
        from_conda = shutil.which(tools / "bin/FirefoxApp/firefox")
        options.binary_location = (
            from_conda or shutil.which("firefox-esr") or shutil.which("firefox")
        )
        options.add_argument("--headless")
        options.set_preference("network.dns.disabled", True)  # Only loopback is wanted here.
        variables = os.environ | ({"LD_LIBRARY_PATH": str(tools / "lib")} if from_conda else {})
        service = FirefoxService(str(tools / "bin/geckodriver"), log_path=os.devnull, env=variables)
        self.driver = webdriver.Firefox(service=service, options=options)
        self.driver.set_window_size(1200, 900)
