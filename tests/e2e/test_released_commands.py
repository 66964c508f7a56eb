"""The commands, flags and routes of released versions still exist, and give what they gave."""

import csv
import io

import pytest
from harness import wait_for
from released import (
    ask,
    assert_kept,
    each_entry,
    flags_in,
    lines_sent,
    output_of,
    printed_by,
    records,
    seat_a_human,
    serve,
    unpack,
)


@each_entry("commands.json")
def test_a_command_has_its_flags(agon, release, name, entry):
    text = agon.run(*name.split()[1:], "--help").stdout
    # An unknown subcommand would give the help of the command above it.
    assert f"Usage: {name} " in text
    assert set(entry) - set(flags_in(text)) == set()


@each_entry("printed.json")
def test_a_command_prints_what_it_did(agon, release, name, entry):
    unpack(agon, release, entry["command"])
    new = output_of(agon, entry)
    if entry["form"] == "text":
        assert new, "the wording may change, but the command must still take these files"
        return
    old = (release / f"printed/{name}.txt").read_text("utf-8")
    if entry["form"] == "json":
        assert_kept(records(old), records(new), entry.get("varying", ()), entry.get("growing", ()))
    elif entry["form"] == "csv":
        # A file with names beyond ASCII has gained the byte order mark that Excel needs.
        new = new if old.isascii() else new.removeprefix("\ufeff")
        assert_kept(*(list(csv.DictReader(io.StringIO(text))) for text in (old, new)))
    else:
        assert new == old


@each_entry("wire.json")
def test_a_program_is_sent_the_same_bytes(agon, release, name, entry):
    unpack(agon, release, entry["command"])
    assert lines_sent(agon, entry) == (release / f"wire/{name}.txt").read_bytes()


def public_part(value):
    """0.1.0 also served notes, the details of forfeits, and the hidden option `transcript`."""
    if isinstance(value, dict):
        private = ("note", "detail", "transcript")
        return {key: public_part(each) for key, each in value.items() if key not in private}
    return [*map(public_part, value)] if isinstance(value, list) else value


@each_entry("served.json")
def test_the_server_answers_as_it_did(agon, release, name, entry):
    unpack(agon, release, entry["arguments"])
    address = serve(agon, entry["arguments"])
    for request, answer in entry["answers"].items():
        assert_kept(public_part(answer), ask(address, request), where=request)


@each_entry("sites.json")
def test_a_site_has_its_files(agon, release, name, entry):
    unpack(agon, release, entry["arguments"])
    printed_by(agon, f"site {entry['arguments']} --out site")
    assert [file for file in entry["files"] if not (agon.folder / "site" / file).is_file()] == []


@each_entry("humans.json")
def test_the_page_of_a_human_answers_as_it_did(agon, release, name, entry):
    unpack(agon, release, entry["arguments"])
    address = seat_a_human(agon, entry["arguments"])
    wait_for(lambda: ask(address, "GET /story")["body"]["asked"] is not None)
    for request, answer in entry["answers"].items():
        assert_kept(answer, ask(address, request), where=request)


OLD = {"a": 1, "ms": 0.5, "list": [{"name": "x", "b": 2.5}]}


def test_the_comparison_allows_additions():
    new = {"a": 1, "more": 0, "ms": 3, "list": [{"name": "w"}, {"name": "x", "c": 0, "b": 2.5}]}
    assert_kept(OLD, new, varying=["ms"], growing=["list"])


@pytest.mark.parametrize(
    "new",
    [
        {"ms": 0.5, "a": 1, "list": OLD["list"]},
        {"a": 1, "list": OLD["list"]},
        OLD | {"a": 2},
        OLD | {"a": 1.0},
        OLD | {"a": True},
        OLD | {"ms": "0.5"},
        OLD | {"list": []},
        OLD | {"list": [{"name": "x", "b": 2.501}]},
    ],
)
def test_the_comparison_notices_a_change(new):
    with pytest.raises(AssertionError):
        assert_kept(OLD, new, varying=["ms"], growing=["list"])
