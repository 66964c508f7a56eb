"""The command `agon`, and `python -m agon`."""

import os
import signal
import subprocess
import sys

from agon.judge import judge_path, judge_variables


def main() -> None:
    command = [judge_path(), *sys.argv[1:]]
    if sys.platform == "win32":  # There, a process cannot become another.
        sys.exit(subprocess.call(command, env=judge_variables()))
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execve(command[0], command, judge_variables())


if __name__ == "__main__":
    main()
