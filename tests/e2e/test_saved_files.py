"""Files as people save them, and files that are far too large."""

import os

import pytest
from harness import ROOT
from saved_files import KINDS

WAYS = {
    "a byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n") + "\n\n",
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no last newline": str.rstrip,
}
each_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


@each_kind
def test_it_reads_as_the_clean_file_does(agon, kind):
    clean = kind.result(agon, kind.save(agon, "clean", kind.text))
    assert "'ok'" in str(clean) or clean["matches"] > 0
    everything = kind.text
    for way, change in reversed(WAYS.items()):
        assert kind.result(agon, kind.save(agon, f"säved with {way}", change(kind.text))) == clean
        everything = change(everything)
    assert kind.result(agon, kind.save(agon, "全部", everything)) == clean


@each_kind
def test_past_its_stated_limit_it_is_refused(agon, kind):
    path = kind.save(agon, "large", kind.text)
    os.truncate(path, (kind.limit_mib << 20) + 1)
    assert f"{kind.limit_mib} MiB" in agon.refuses(*kind.arguments(path))
    assert f"| {kind.limit_mib:,} MiB |" in (ROOT / "docs/matches.md").read_text()
