"""A template that is a loaded Python. Each match's program is a fork of it; see serve.cpp.

Usage: template.py LIBRARY SOURCES PYTHONPATH SCRIPT COUNT script|adapter INIT serve ARGUMENT...

The last COUNT arguments are the script's. SOURCES is where the script's folder can be read now.
The template starts with only the trusted part of PYTHONPATH, and imports only the modules below.
"""

import sys

AT_START = set(sys.modules)

import atexit  # noqa: E402
import gc  # noqa: E402
import os  # noqa: E402
import re  # noqa: E402
from importlib import import_module  # noqa: E402
from importlib.machinery import SourceFileLoader  # noqa: E402
from types import ModuleType  # noqa: E402

# By the name that a program imports: what the template loads for it.
PRELOADED = {
    "agon": ["agon.controller"],
    "agon.referee": ["agon.referee"],
    "numpy": ["numpy"],
    "pyspiel": ["pyspiel"],
} | {
    name: [name]
    for name in (
        "copy",
        "dataclasses",
        "json",
        "logging",
        "pathlib",
        "random",
        "subprocess",
        "typing",
    )
}
IMPORT = re.compile(r"^(?:from +([\w.]+) +import|import +([\w., ]+))", re.MULTILINE)
MAX_SOURCES = 200
MAX_SOURCE_BYTES = 1 << 20


def imports_of(script: str) -> set[str]:
    """What a script and the modules beside it import as they start. They are only read as text."""
    names: set[str] = set()
    paths = [script]
    for path in paths:
        if len(paths) > MAX_SOURCES or not os.path.isfile(path):
            continue
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            lines = IMPORT.findall(file.read(MAX_SOURCE_BYTES))
        found = {
            each.strip().partition(" ")[0]
            for one, many in lines
            for each in (one or many).split(",")
        }
        paths += [
            os.path.join(os.path.dirname(script), *name.split(".")) + ".py"
            for name in found - names
        ]
        names |= found
    return names


def preload(sources: str, script: str, arguments: list[str], is_adapter: bool) -> None:
    if is_adapter:  # The script is Agon's own package agon_platforms.
        sys.path.insert(0, os.path.dirname(script))
        adapter = import_module(f"agon_platforms.{arguments[0]}")
        getattr(adapter, "preload", lambda *_: None)(*arguments[1:])
        return
    for name in sorted(imports_of(os.path.join(sources, os.path.basename(script)))):
        for module in PRELOADED.get(name, PRELOADED.get(name.partition(".")[0], [])):
            import_module(module)


def can_fork() -> bool:
    """A fork has neither the threads nor the open files of its parent."""
    if os.fork() == 0:  # This makes libraries such as OpenBLAS end their threads.
        os._exit(0)
    os.wait()
    standard_socket_and_listing = 5
    is_alone = len(os.listdir("/proc/self/task")) == 1
    return is_alone and len(os.listdir("/proc/self/fd")) == standard_socket_and_listing


def hides_module(folders: list[str], loaded: set[str]) -> bool:
    """Whether a fresh Python would take one of the loaded modules from these folders instead."""
    names = (name for each in folders if os.path.isdir(each) for name in os.listdir(each))
    return any(name.partition(".")[0] in loaded for name in names)


def run(script: str) -> int:
    """Runs the script as Python itself would, and returns the exit status."""
    program = sys.modules["__main__"] = ModuleType("__main__")
    loader = SourceFileLoader("__main__", script)
    vars(program).update(__file__=script, __loader__=loader, __cached__=None)
    try:
        exec(compile(loader.get_data(script), script, "exec", dont_inherit=True), vars(program))
    except SystemExit as ending:
        if ending.code is None or isinstance(ending.code, int):
            return ending.code or 0
        print(ending.code, file=sys.stderr)
        return 1
    except BaseException as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def main(
    library: str, sources: str, whole_path: str, script: str, count: str, kind: str, *init: str
) -> None:
    arguments = list(init[len(init) - int(count) :])
    trusted = os.environ.get("PYTHONPATH", "").split(":")
    entries = [os.path.abspath(each) for each in whole_path.split(":") if each]
    if whole_path:
        os.environ["PYTHONPATH"] = whole_path
    del sys.path[0]
    usual_path = list(sys.path)
    try:
        import ctypes

        native = ctypes.PyDLL(library)
        preload(sources, script, arguments, is_adapter=kind == "adapter")
        is_loaded = can_fork()
    except Exception:  # The program will meet the same error, and report it.
        is_loaded = False
    if not is_loaded:
        os.execv(init[0], init)
    loaded = {name.partition(".")[0] for name in set(sys.modules) - AT_START}
    loaded |= {"sitecustomize", "usercustomize"}
    added_path = [each for each in sys.path if each not in usual_path]
    words = (ctypes.c_char_p * (len(init) - 1))(*map(os.fsencode, init[2:]), None)
    leave = ctypes.CDLL(None).exit
    sys.stdout.flush()
    gc.freeze()  # Otherwise each fork's first collection would copy every page.
    ctypes.pythonapi.PyOS_BeforeFork()
    native.agon_serve(words)

    ctypes.pythonapi.PyOS_AfterFork_Child()  # This also seeds `random` anew.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    is_package = kind == "adapter"
    path = os.path.join(script, "__main__.py") if is_package else os.path.abspath(script)
    folder = os.path.dirname(os.path.realpath(path))
    own = [each for each in entries if each not in trusted] + [folder] * (not is_package)
    if hides_module(own, loaded) or not os.path.isfile(path):
        os.execv(sys.executable, [sys.executable, script, *arguments])
    sys.path[:] = dict.fromkeys([folder, *entries, *usual_path, *added_path])
    sys.argv = [script, *arguments]
    status = run(path)
    # Python's own exit would also take every module apart, which lasts longer than a short match.
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            stream and stream.flush()
        except (OSError, ValueError):
            continue
    leave(status)


main(*sys.argv[1:])
