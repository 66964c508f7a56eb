import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from browsing import Chromium, Firefox
from harness import BUILD, FROM_CONDA, PYTHON, Agon
from platforms import PACKAGES

ORDINARY_USER = 54321

sys.path.insert(0, str(BUILD / "lib/agon/python"))

# A shell starts background jobs with Ctrl-C ignored, and the judge would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def scratch():
    """A folder that any user can reach, unlike pytest's own."""
    with tempfile.TemporaryDirectory(prefix="agon-test-") as name:
        os.chmod(name, 0o755)
        yield Path(name)


@pytest.fixture(scope="session")
def public_build(scratch):
    """A copy of the build, for a user who may not be able to enter the checkout."""
    prefix = scratch / "prefix"
    for part in ["bin", "libexec", "include", "lib", "share"]:
        shutil.copytree(BUILD / part, prefix / part, symlinks=FROM_CONDA)
    subprocess.run(["chmod", "-R", "a+rX", prefix], check=True)
    return prefix


def judge_in(folder, cache, **options):
    judge = Agon(folder, cache, **options)
    yield judge
    for process in judge.started:
        process.kill()
        process.wait()


@pytest.fixture
def agon(scratch):
    yield from judge_in(Path(tempfile.mkdtemp(dir=scratch)), scratch / "cache")


@pytest.fixture
def hosted(agon):
    """The judge, with a python3 that has OpenSpiel and kaggle-environments."""
    agon.env["PATH"] = f"{PACKAGES}/bin:{agon.env['PATH']}"
    return agon


@pytest.fixture(params=["root", "user"])
def anyone(request, scratch, public_build):
    """The judge as root, and as an ordinary user, each in a private home."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    is_root = os.geteuid() == 0
    if request.param == "root" and not is_root:
        pytest.skip("needs root")
    user = ORDINARY_USER if is_root and request.param == "user" else None
    if user:
        os.chown(folder, user, user)
    yield from judge_in(folder, folder / ".cache", prefix=public_build, user=user)


@pytest.fixture
def toolchains(agon):
    """Gives the judge the user's own PATH and home, where Rust, Go and .NET may be."""
    kept = {name: os.environ[name] for name in ["HOME", "RUSTUP_HOME"] if name in os.environ}
    agon.env |= kept | {"PATH": f"{agon.env['PATH']}:{os.environ['PATH']}"}


@pytest.fixture
def busy_machine():
    """Three spinning processes for each core, for at most fifteen minutes or until called."""
    count = 3 * len(os.sched_getaffinity(0))
    spin = "import time\nend = time.time() + 900\nwhile time.time() < end: pass"
    spinners = [
        # In sessions of their own, or the scheduler may give them all one share between them.
        subprocess.Popen([PYTHON, "-c", spin], start_new_session=True)
        for _ in range(count)
    ]

    def stop():
        for spinner in spinners:
            spinner.kill()
            spinner.wait()

    yield stop
    stop()


@pytest.fixture(scope="session")
def chromium():
    browser = Chromium()
    yield browser
    browser.driver.quit()


@pytest.fixture
def browser(chromium):
    chromium.emulate()
    yield chromium
    errors = chromium.errors()
    chromium.open("about:blank")
    assert errors == []


@pytest.fixture(scope="session")
def firefox():
    browser = Firefox()
    yield browser
    browser.driver.quit()


@pytest.fixture(params=["chromium", pytest.param("firefox", marks=pytest.mark.firefox)])
def any_browser(request):
    """For the main paths, which run in both browsers."""
    chosen = request.getfixturevalue("browser" if request.param == "chromium" else "firefox")
    yield chosen
    chosen.open("about:blank")
