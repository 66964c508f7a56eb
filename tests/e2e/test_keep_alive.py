"""--keep-alive: one process for several matches."""

import os
import uuid

import pytest
from harness import SHORT, logs_of, needs_sdk, processes_with

# It notes how many matches its process has begun.
STAYING = """
import json, sys
matches = 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        {turn}
        print(json.dumps({{"turn": message["turn"], "action": 0, "note": matches}}), flush=True)
    elif message["type"] == "start" or message.get("keep_alive"):
        matches += message["type"] == "start"
        {between}
        print(json.dumps({{"ready": True, "keep_alive": True}}), flush=True)
"""

SDK_AGENT = """
from agon import Controller

class Ai:
    setups = 0
    def setup(self):
        self.setups += 1
    def __call__(self, env, turn):
        turn.note = str(self.setups)
        return 0

controller = Controller()
if controller.flag("refuse", False):
    controller.refuse_keep_alive()
controller.run(Ai())
"""


def counts(agon, agent, *flags):
    """For each of four matches: the agent's last note, or else its verdict."""
    out = agon.folder / uuid.uuid4().hex
    agents = [f"bot={agent}", "random"]
    agon.run("tournament", *SHORT, *agents, "--games", 4, "-j", 1, "--out", out, *flags)
    found = []
    for match in logs_of(out):
        seat = [each["agent"] for each in match.seats].index("bot")
        assert match.verdicts[1 - seat] == "ok"
        found.append(
            match.notes(seat)[-1] if match.verdicts[seat] == "ok" else match.verdicts[seat]
        )
        if isinstance(found[-1], int):
            assert match.header["agents"][seat].get("reused", False) == (found[-1] > 1)
    return found


def staying(agon, turn="", between=""):
    return agon.write("bot.py", STAYING.format(turn=turn, between=between))


def test_it_is_off_by_default_and_leaves_no_process(agon):
    marker = f"marker={uuid.uuid4().hex}"
    assert counts(agon, staying(agon)) == [1, 1, 1, 1]
    assert counts(agon, f"bot.py:{marker}", "--keep-alive") == [1, 2, 3, 4]
    assert processes_with(marker) == []


def test_an_agent_that_does_not_agree_is_started_for_each_match(agon):
    assert counts(agon, agon.bot("note = 1"), "--keep-alive") == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("fault", "verdict"), [("sys.exit(1)", "crash"), ("message['turn'] = -5", "protocol")]
)
def test_a_fault_gets_a_fresh_process(agon, fault, verdict):
    bot = staying(agon, turn=f"if matches == 2: {fault}")
    assert counts(agon, bot, "--keep-alive") == [1, verdict, 1, verdict]


@pytest.mark.parametrize("deed", ["sys.exit(0)", "continue"])
def test_an_agent_that_fails_between_matches_loses_nothing(agon, deed):
    bot = staying(agon, between=f"if matches == 2 and message['type'] == 'end': {deed}")
    assert counts(agon, bot, "--keep-alive") == [1, 2, 1, 2]


@needs_sdk
def test_the_python_sdk(agon):
    agon.write("bot.py", SDK_AGENT)
    assert counts(agon, "bot.py", "--keep-alive") == [1, 2, 3, 4]
    assert counts(agon, "bot.py:refuse=true", "--keep-alive") == [1, 1, 1, 1]


@pytest.mark.parametrize(
    "words",
    [
        [*SHORT, "search:nodes=200", "mcts:nodes=200"],
        ["tetris", "beam:width=4", "random", "-o", "pieces=15"],
        ["floodit", "optimal", "dqn", "-o", "size=6"],
        ["blackjack", "sampled", "optimal", "-o", "hands=5"],
    ],
    ids=lambda words: words[0],
)
def test_reference_agents_play_the_same_games_when_kept(agon, words):
    def play(out, *flags):
        common = ["--games", 4, "--seed", 1, "--no-clock", "-j", 1]
        agon.run("tournament", *words, *common, "--out", out, *flags)
        return logs_of(agon.folder / out)

    fresh, kept = play("fresh"), play("kept", "--keep-alive")
    assert all(agent["reused"] for agent in kept[-1].header["agents"])
    for one, other in zip(fresh, kept, strict=True):
        assert [move["action"] for move in one.moves] == [move["action"] for move in other.moves]


def test_a_match_for_every_core_holds_each_to_one(agon):
    cores = len(os.sched_getaffinity(0))
    bot = agon.bot("note = len(os.sched_getaffinity(0))")
    for out, flags, expected in [("held", [], 1), ("free", ["--cores", 2], cores)]:
        agon.run("tournament", *SHORT, bot, bot, "--games", 2, "-j", cores, "--out", out, *flags)
        assert {match.notes()[0] for match in logs_of(agon.folder / out)} == {expected}
