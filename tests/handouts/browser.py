"""Headless Chromium, driven over its debugging pipe."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Page:
    """One tab. `events` gathers what it reports between calls."""

    def __init__(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        self.commands, self.replies = commands, replies
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = {"sessionId": self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        for domain in ["Page", "Network", "Runtime"]:
            self.call(f"{domain}.enable")

    def receive(self) -> Any:
        message = bytearray()
        while (byte := self.replies.read(1)) != b"\0":
            if not byte:
                sys.exit("Chromium stopped")
            message += byte
        return json.loads(message)

    def call(self, method: str, **parameters: object) -> Any:
        self.commands.write(
            json.dumps({"id": 1, "method": method, "params": parameters, **self.session}).encode() + b"\0"
        )
        self.commands.flush()
        while "id" not in (reply := self.receive()):
            self.events.append(reply)
        assert "result" in reply, reply
        return reply["result"]

    def reported(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, file: Path, width: int, height: int, *, is_phone: bool = False) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=is_phone
        )
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone)
        self.events.clear()
        self.call("Page.navigate", url=file.as_uri())
        while not self.reported("Page.loadEventFired"):
            self.events.append(self.receive())

    def value(self, expression: str) -> Any:
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"].get("value")

    def press(self, key: str) -> None:
        for phase in ["keyDown", "keyUp"]:
            self.call("Input.dispatchKeyEvent", type=phase, key=key)

    def click(self, selector: str, across: float = 0.5) -> None:
        """Clicks at a share of the way across an element."""
        box = self.value(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        x, y = box["x"] + across * box["width"], box["y"] + box["height"] / 2
        for phase in ["mousePressed", "mouseReleased"]:
            self.call("Input.dispatchMouseEvent", type=phase, x=x, y=y, button="left", clickCount=1)

    def swipe(self, start: int, end: int, y: int) -> None:
        for phase, places in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
            self.call("Input.dispatchTouchEvent", type=phase, touchPoints=[{"x": x, "y": y} for x in places])


@contextmanager
def launch(profile: Path) -> Iterator[Page]:
    """Runs the browser that CHROMIUM names, or else `chromium`."""
    # Chromium will not start as root with its sandbox on.
    flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    # It takes commands on descriptor 3 and replies on 4.
    command = [
        "sh",
        "-c",
        'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1',
        "sh",
        os.environ.get("CHROMIUM", "chromium"),
    ]
    with subprocess.Popen([*command, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:
        assert browser.stdin is not None
        assert browser.stdout is not None
        # It exits when its pipe closes.
        yield Page(browser.stdin, browser.stdout)
