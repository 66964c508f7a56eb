"""Starts a CodinGame bot. Bots there need not flush their output, so buffering is turned off."""

import os
import signal


def main(*command: str) -> None:
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.environ["PYTHONUNBUFFERED"] = "1"
    functions = os.path.join(os.path.dirname(__file__), "functions.cjs")
    os.environ["NODE_OPTIONS"] = f'{os.environ.get("NODE_OPTIONS", "")} --require "{functions}"'
    os.execvp("stdbuf", ["stdbuf", "-oL", *command])
