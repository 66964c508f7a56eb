"""A real headless Chromium."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains


class Browser:
    def __init__(self, *flags):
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
            service=Service(shutil.which("chromedriver")), options=options
        )
        self.emulate()

    def emulate(self, width=1200, height=800, **media):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [
            {"name": name.replace("_", "-"), "value": value} for name, value in media.items()
        ]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, place, fragment=""):
        self.driver.get((place if isinstance(place, str) else place.as_uri()) + fragment)

    def js(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def each(self, selector, value="textContent"):
        return self.js(f"[...document.querySelectorAll({selector!r})].map((e) => e.{value})")

    def text(self, selector):
        return "".join(self.each(selector))

    def click(self, selector, number=0):
        self.driver.find_elements("css selector", selector)[number].click()

    def choose(self, selector, value):
        self.driver.execute_script(f"""
            const control = document.querySelector({selector!r});
            control.value = {value!r};
            for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
        """)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def errors(self):
        """Those of scripts and the content policy; a judge that has gone is not the page's."""
        return [
            each["message"]
            for each in self.driver.get_log("browser")
            if each["source"] != "network"
        ]
