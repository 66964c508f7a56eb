"""Reading logs: whole, cut off, edited, and not logs at all."""

import json
import os
import pty
import select

import pytest
from harness import DATA, wait_for

SAMPLE = DATA / "logs/format-1.jsonl"
REFERENCE = json.loads((DATA / "elimination/games.jsonl").read_text().splitlines()[0])


@pytest.fixture
def match(agon):
    return agon.match("greedy", "greedy", "--seed", 1, rounds=100)


def rewrite(agon, records):
    return agon.write("edited.jsonl", "".join(json.dumps(record) + "\n" for record in records))


def test_the_sample_of_format_1_verifies(agon):
    result = agon.json("replay", SAMPLE, "--verify")
    assert [seat["verdict"] for seat in result["seats"]] == ["ok", "crash"]
    transcript = agon.run("replay", SAMPLE).stdout
    assert "note| passing" in transcript
    assert "on turn 1| thinking" in transcript


def test_observations_by_turn(agon, match):
    first = agon.json("replay", match.log, "--turn", 0)
    assert first == {
        "board": REFERENCE["start"],
        "scores": [0, 0],
        "moves_left": 200,
        "seed": "1",
        "sheets": 10,
    }
    last = agon.json("replay", match.log, "--turn", 200)
    assert (last["board"], last["scores"], last["moves_left"]) == (
        REFERENCE["end"],
        REFERENCE["scores"],
        0,
    )
    assert "from 0 to 200" in agon.refuses("replay", match.log, "--turn", 201)
    assert "swap (16,9) and (16,13), +184" in agon.run("replay", match.log, "--turn", 0).stdout


@pytest.mark.parametrize("partial", [0, 20])
def test_a_cut_off_log_replays_up_to_the_cut(agon, match, partial):
    lines = match.log.read_text().splitlines(keepends=True)
    cut = agon.write("cut.jsonl", "".join(lines[:38]) + lines[38][:partial])
    shown = agon.run("replay", cut)
    assert "turn 36," in shown.stdout
    assert "cut off after 37 moves" in shown.stderr
    assert agon.json("replay", cut)["cut_off"]
    assert agon.json("replay", cut, "--turn", 37) == agon.json("replay", match.log, "--turn", 37)
    assert "cut off" in agon.run("replay", cut, "--verify", status=1).stderr


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda records: records[38].update(reward=1), "line 39: turn 37: the log has reward 1"),
        (lambda records: records[38].update(action=0), "turn 37"),
        (lambda records: records[38].update(action=-5), "turn 37: the rules refuse"),
        (lambda records: records[38].update(seat=0), "turn 37"),
        (lambda records: records.pop(38), "turn 37"),
        (lambda records: records.pop(200), "not over"),
        (lambda records: records.append(records[5]), "after its result"),
        (lambda records: records[0].update(seed="2"), "turn 0"),
        (lambda records: records[-1]["seats"][1].update(score=20000), "score 20000"),
        (lambda records: records[-1]["seats"][1].update(rank=1), "rank 1"),
        (lambda records: records[-1]["seats"][1].update(verdict="crash"), "verdict crash"),
        (lambda records: records[-1]["seats"][0].update(agent="me"), "agent me"),
    ],
)
def test_an_edited_log_fails_at_the_edit(agon, match, edit, expected):
    edit(match.records)
    verdict = agon.json("replay", rewrite(agon, match.records), "--verify", status=1)
    assert expected in verdict["error"]


def test_a_log_reads_the_same_however_it_was_saved(agon, match):
    match.records.insert(3, {"type": "weather", "sunny": True})
    text = "\ufeff" + "  \r\n\r\n".join(json.dumps(record) for record in match.records)
    assert agon.json("replay", agon.write("saved.jsonl", text), "--verify") == match.result


def test_what_is_no_log_gets_its_line_number(agon, match):
    lines = match.log.read_text().splitlines(keepends=True)
    cases = {
        "line 1: this is not a match log (the file is empty)": "",
        "line 3: this is not a match log": "\n\nDear diary\n",
        "line 1: this is not a match log (the first record": lines[1],
        "line 1: the log has format 2": lines[0].replace('"format":1', '"format":2'),
        "line 1: unknown game": lines[0].replace("elimination", "chess"),
        "line 1: option size must be": lines[0].replace('"size":20', '"size":2000'),
        "line 3: invalid JSON": "".join([*lines[:2], "oops\n", *lines[2:]]),
        "line 2: seat must be": lines[0] + lines[1].replace('"seat":0', '"seat":9'),
        f"line {len(lines) + 1}: a second header": "".join(lines * 2),
    }
    for expected, text in cases.items():
        assert expected in agon.refuses("replay", agon.write("bad.jsonl", text), "--verify")
    assert "No such file" in agon.refuses("replay", "missing.jsonl")
    assert "MiB long" in agon.refuses("replay", "/dev/zero")


def test_keys_step_through_the_match_in_colour(agon, match):
    ours, theirs = pty.openpty()
    viewer = agon.start("replay", match.log, stdin=theirs, stdout=theirs)

    def press(keys, expected):
        screen = bytearray()

        def shows():
            while select.select([ours], [], [], 0)[0]:
                screen.extend(os.read(ours, 65536))
            return expected.encode() in screen

        os.write(ours, keys)
        wait_for(shows)

    press(b"", "\x1b[38;5;16;48;5;")
    press(b"\x1b[C", "Turn 1: greedy 184, greedy-2 0")
    press(b"j", "Turn 11:")
    press(b"\x1b[D", "Turn 10:")
    press(b"G", "End, turn 200: greedy 15018")
    press(b"gp", "Turn 2:")
    press(b"q", "\x1b[?1049l")
    assert viewer.wait(30) == 0
