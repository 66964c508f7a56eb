"""What the tests of released versions share. tests/data/released/README.md describes the samples.

tests/released/record_events.py makes the samples with these same functions.
"""

import gzip
import http.client
import json
import re
import shlex
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from harness import BUILD, DATA, PATH, ROOT, TORCH

RELEASES = sorted((DATA / "released").glob("[0-9]*"))
PROGRAMS = ROOT / "tests/released"

# Where the samples were written. It need not exist now.
HOME = "/tmp/sample"

# The fields whose values may differ between two runs of one command: times, and sentences.
VARYING = {"ms", "think_ms", "max_move_ms", "started", "detail"}


def each_release_with(index):
    """Runs a test for each release that has samples of this kind, as `release`."""
    releases = [release for release in RELEASES if (release / index).exists()]
    return pytest.mark.parametrize("release", releases, ids=lambda path: path.name)


each_release = each_release_with("printed.json")


def each_entry(index):
    """Runs a test for each entry in a JSON file of every release, as `release`, `name`, `entry`."""
    cases = [
        pytest.param(release, name, entry, id=f"{release.name}-{name}", marks=_marks(entry))
        for release in RELEASES
        if (release / index).exists()
        for name, entry in json.loads((release / index).read_text()).items()
    ]
    return pytest.mark.parametrize(("release", "name", "entry"), cases)


def _marks(entry):
    if "inputs/cluster.toml" in str(entry):
        return [pytest.mark.slurm]
    return [pytest.mark.torch] if isinstance(entry, dict) and entry.get("torch") else []


def unpack(agon, release, text):
    """Copies the samples whose paths are in `text` to where the judge runs, with an empty cache."""
    parts = r"(?:tournaments|killed|unbroken)/[\w-]+|(?:inputs|logs|printed|trained)/"
    for part in set(re.findall(parts, text)):
        shutil.copytree(release / part, agon.folder / part)
    for packed in agon.folder.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
    agon.env["AGON_CACHE"] = str(agon.folder / ".cache")


def printed_by(agon, command, **options):
    """A command's output, as if it had run where the samples were written."""
    done = agon.run(*shlex.split(command), encoding="utf-8", **options)
    return done.stdout.replace(str(agon.folder), HOME)


def output_of(agon, entry):
    """What the command of an entry in `printed.json` prints."""
    variables = {"PATH": f"{TORCH}/bin:{PATH}"} if entry.get("torch") else {}
    return printed_by(agon, entry["command"], status=entry.get("status", 0), env=variables)


def without_saiblo_times(data):
    """A Saiblo logic is told how many whole milliseconds each answer took. They become 0."""
    return re.sub(rb'(,\\?"time\\?":)\d+}', rb"\g<1>0}", data)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def is_subsequence(old, new):
    rest = iter(new)
    return all(item in rest for item in old)


def assert_kept(old, new, varying=(), growing=(), where="the value"):
    """Asserts that the JSON value `new` has all of `old`, in the same order. It may add fields.

    The fields named in `varying` must keep only their type. The lists named in `growing` may gain
    items, and their objects are told apart by "name".
    """
    if isinstance(old, dict):
        assert isinstance(new, dict), f"{where} was an object, and is {new!r}"
        assert is_subsequence(old, new), f"{where} had the fields {[*old]}, and has {[*new]}"
        for key, value in old.items():
            now, place = new[key], f"{where}.{key}"
            if key in varying:
                assert _kind(value) is _kind(now), f"{place} was {value!r}, and is {now!r}"
                continue
            if key in growing and isinstance(value, list):
                known = [_label(item) for item in value]
                now = [item for item in now if _label(item) in known]
            assert_kept(value, now, varying, growing, place)
    elif isinstance(old, list):
        assert isinstance(new, list), f"{where} was a list, and is {new!r}"
        assert len(old) == len(new), f"{where} had {len(old)} items, and has {len(new)}"
        for index, pair in enumerate(zip(old, new, strict=True)):
            assert_kept(*pair, varying, growing, f"{where}[{index}]")
    else:
        # Another compiler may round the last digits of a fraction differently.
        same = pytest.approx(old, rel=1e-9) if isinstance(old, float) else old
        assert (type(new), new) == (type(old), same), f"{where} was {old!r}, and is {new!r}"


def _kind(value):
    return float if type(value) is int else type(value)


def _label(item):
    return item["name"] if isinstance(item, dict) else item


def flags_in(help_text):
    """The flags that a help text lists. One that takes a value ends in "="."""
    flags = []
    for names, value in re.findall(r"^  (-[-\w,]+)( \S)?", help_text, re.MULTILINE):
        flags += [name + "=" * bool(value) for name in names.split(",")]
    return flags


def lines_sent(agon, entry):
    """Plays a match of `wire.json`, and gives the bytes that its listener was sent."""
    transcript, log = agon.folder / "heard.txt", agon.folder / "heard.jsonl"
    command = entry["command"].replace("TRANSCRIPT", str(transcript))
    printed_by(agon, f"{command} --log heard.jsonl")
    if entry["listener"] == "transcript":
        heard = transcript.read_bytes()
    elif entry["listener"] == "replay":
        heard = log.with_suffix(".replay").read_bytes()
    else:
        output = [each for each in records(log.read_bytes()) if each["type"] == "output"]
        heard = "".join(each["text"] for each in output if each["seat"] == entry["listener"])
        heard = heard.encode()
    return without_saiblo_times(heard.replace(bytes(agon.folder), HOME.encode()))


def ask(address, request):
    """The answer to "GET path" or "POST path body", where the path is relative to `address`."""
    method, path, *body = request.split(" ", 2)
    base = urlsplit(address)
    assert base.hostname == "127.0.0.1"
    connection = http.client.HTTPConnection(base.hostname, base.port, timeout=60)
    try:
        connection.request(method, base.path + path.lstrip("/"), *body)
        response = connection.getresponse()
        text = response.read()
    finally:
        connection.close()
    answer = {"status": response.status, "type": response.headers.get_content_type()}
    return answer | ({"body": json.loads(text)} if answer["type"] == "application/json" else {})


def serve(agon, arguments):
    """Starts `agon serve` on a free port, and gives its address."""
    server = agon.start("serve", *shlex.split(arguments), "--port", 0, "--json")
    return json.loads(server.stdout.readline())["address"]


def seat_a_human(agon, arguments):
    """Starts `agon match`, and gives the address of the human's page."""
    match = agon.start("match", *shlex.split(arguments), "--log", "human.jsonl", "--force")
    return next(found[0] for line in match.stderr if (found := re.search(r"http://\S+", line)))


def run_python(python, *arguments, **options):
    """The output of a Python that finds the package `agon` of this build."""
    variables = {"PATH": PATH, "PYTHONPATH": str(BUILD / "lib/agon/python")}
    variables |= options.pop("env", {})
    return subprocess.check_output([python, *arguments], env=variables, text=True, **options)
