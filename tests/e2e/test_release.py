"""The archive and the wheels for any Linux."""

import re
import subprocess
import tarfile
import zipfile

import pytest
from harness import BUILD, Agon

pytestmark = pytest.mark.release

AGENT = "from agon import Controller\nController().run(lambda env: env.best_swap()[0])\n"


@pytest.fixture(scope="session")
def unpacked(scratch):
    (archive,) = BUILD.glob("agon-*-linux-*.tar.gz")
    subprocess.run(["tar", "-xf", archive, "-C", scratch], check=True)
    with tarfile.open(archive) as files:
        return scratch / files.next().name


def test_the_archive_needs_only_an_old_c_library(unpacked):
    libraries = subprocess.check_output(["ldd", unpacked / "bin/agon"], text=True)
    foreign = re.findall(rf"(\S+) => (?!{unpacked})", libraries)
    assert {name.split(".")[0] for name in foreign} <= {
        "libc",
        "libdl",
        "libm",
        "libpthread",
        "librt",
    }
    files = [path for path in unpacked.rglob("*") if path.is_file()]
    versions = [re.findall(rb"GLIBC_2\.(\d+)", path.read_bytes()) for path in files]
    assert max(int(version) for each in versions for version in each) <= 28


def test_the_archive_has_the_licences_of_what_it_bundles(unpacked):
    packages = {path.name.split("-")[0] for path in unpacked.glob("share/doc/agon/licences/*")}
    assert packages >= {"bubblewrap", "libarchive", "libseccomp", "libsodium"}


@pytest.mark.parametrize("language", ["cpp", "python"])
def test_the_archive_plays_a_starter_in_its_own_sandbox(agon, unpacked, language):
    judge = Agon(agon.folder, agon.folder / "cache", prefix=unpacked)
    judge.run("doctor")
    judge.run("new", "bot", "--lang", language)
    played = judge.match("bot", "greedy")
    assert played.verdicts == ["ok", "ok"]
    assert agon.run("replay", played.log, "--verify").stdout.startswith("Verified")


@pytest.mark.parametrize("version", ["3.10", "3.11", "3.12", "3.13", "3.14"])
def test_a_wheel_plays_on_each_python(agon, version):
    venv = agon.folder / "venv"
    subprocess.run([BUILD / "pythons" / version / "bin/python3", "-m", "venv", venv], check=True)
    install = [venv / "bin/pip", "install", "--quiet", "--only-binary", ":all:"]
    subprocess.run([*install, "numpy"], check=True)
    subprocess.run(
        [*install, "--no-index", "--find-links", BUILD / "wheels", "agon-sdk"], check=True
    )
    agon.prefix = venv
    agon.env["PATH"] = str(venv / "bin")  # It has no compiler.
    agon.run("doctor")
    agon.write("bot.py", f"import agon\nassert agon.__file__.startswith('{venv}')\n{AGENT}")
    match = agon.match("bot.py", "random")
    assert match.seats[0]["rank"] == 1
    agon.run("new", "starter")
    assert agon.match("starter", "dqn", "--move-ms", 9000).verdicts == ["ok", "ok"]
    agon.run("replay", match.log, "--html", "match.html")


def test_the_wheels_and_the_archive_have_the_same_judge(unpacked):
    wheels = list(BUILD.glob("wheels/*manylinux_2_28*.whl"))
    assert len(wheels) == 3
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as files:
            assert files.read("agon/_prefix/bin/agon") == (unpacked / "bin/agon").read_bytes()
