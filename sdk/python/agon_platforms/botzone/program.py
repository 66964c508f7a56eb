"""A Botzone judge or bot. It starts anew for each turn, unless it asks to be kept running."""

import json
import os
import re
import selectors
import subprocess
from collections.abc import Sequence
from typing import Any

KEEP_RUNNING = b">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"
MAX_OUTPUT_BYTES = 8 << 20
ADAPTER_MB = 16  # The memory of the adapter that starts a bot.


class Failure(Exception):
    """What the program did wrong."""


def first_json(text: str) -> Any:
    """The value with which `text` begins; None if it is not JSON."""
    try:
        return json.JSONDecoder().raw_decode(text.lstrip("\ufeff \t\r\n"))[0]
    except (ValueError, RecursionError):
        return None


class Program:
    def __init__(self, command: Sequence[str], may_keep_running: bool) -> None:
        """If the program cannot be kept running, its input is closed, as some read until EOF.

        If it asks to be kept running anyway, that takes effect from its second start.
        """
        self.command = command
        self.may_keep_running = may_keep_running
        self.process: subprocess.Popen[bytes] | None = None
        self.is_quiet = False  # Whether its standard error is thrown away.

    def is_running(self) -> bool:
        return self.process is not None

    def ask(self, text: str) -> str:
        """What it prints for this input. Raises Failure."""
        pipe = subprocess.PIPE
        self.process = self.process or subprocess.Popen(
            self.command,
            stdin=pipe,
            stdout=pipe,
            stderr=subprocess.DEVNULL if self.is_quiet else None,
        )
        output, marker, _ = self.exchange(text.encode(errors="replace")).partition(KEEP_RUNNING)
        if not marker or not self.may_keep_running:
            status = self.stop(kill=bool(marker))
            self.may_keep_running |= bool(marker)
            if status != 0 and not marker:
                raise Failure(
                    f"exited with status {status}" if status > 0 else f"got signal {-status}"
                )
        return output.decode(errors="replace")

    def stop(self, kill: bool) -> int:
        process, self.process = self.process, None
        if process is None:
            return 0
        with process:
            if kill:
                process.kill()
        return process.returncode

    def exchange(self, unsent: bytes) -> bytes:
        """Writes and reads at once, until the marker or the end of the output."""
        assert self.process and self.process.stdin and self.process.stdout
        stdin, stdout, output = self.process.stdin, self.process.stdout, b""
        os.set_blocking(stdin.fileno(), False)
        with selectors.DefaultSelector() as selector:
            selector.register(stdin, selectors.EVENT_WRITE)
            selector.register(stdout, selectors.EVENT_READ)
            while KEEP_RUNNING not in output:
                if selector.select()[0][0].fileobj is stdout:
                    if not (chunk := os.read(stdout.fileno(), 1 << 16)):
                        break
                    if len(output := output + chunk) > MAX_OUTPUT_BYTES:
                        self.stop(kill=True)
                        raise Failure(f"printed more than {MAX_OUTPUT_BYTES >> 20} MiB")
                    continue
                try:
                    unsent = unsent[os.write(stdin.fileno(), unsent) :]
                except BrokenPipeError:
                    unsent = b""
                if not unsent:
                    selector.unregister(stdin)
                    if not self.may_keep_running:
                        stdin.close()
        return output


def files_of(command: Sequence[str]) -> bytes:
    """The contents of the sources and programs behind a command, to detect which form they use."""
    source = re.compile(r"\.(py\d*|c|cc|cpp\w*|h|hpp|js|java|cs|go|rs)$")
    paths = [word for word in command if os.path.isfile(word) and not word.startswith("/usr/")]
    if not any(os.path.isabs(path) and not path.startswith("/bin/") for path in paths):
        for folder, _, names in os.walk("."):
            paths += [os.path.join(folder, name) for name in names if source.search(name)]
    texts = []
    for path in filter(os.path.isfile, paths):
        with open(path, "rb") as file:
            texts.append(file.read(MAX_OUTPUT_BYTES))
    return b"\n".join(texts)
