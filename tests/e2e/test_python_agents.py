"""Agents on the Python SDK, judged."""

import json
import os
import signal
import subprocess
import sys
import textwrap

from harness import BUILD, DATA, PATH, PYTHON, ROOT, needs_sdk, needs_system_tools, wait_for
from test_tcp import Table

pytestmark = needs_sdk

GREEDY = json.loads((DATA / "elimination/games.jsonl").read_text().splitlines()[0])
OUTSIDE = os.environ | {"PYTHONPATH": str(BUILD / "lib/agon/python")}


def agent(agon, body, before="", name="bot.py"):
    """An agent whose function has this body."""
    source = "import copy, json, sys\nimport numpy as np\nfrom agon import Controller\n"
    source += f"{textwrap.dedent(before)}\ndef ai(env, turn):\n"
    source += textwrap.indent(textwrap.dedent(body), "    ") + "\nController().run(ai)\n"
    return agon.write(name, source)


def test_a_guide_style_agent_may_print_and_wreck_its_environment(anyone):
    bot = anyone.write(
        "bot.py",
        textwrap.dedent("""
            import copy
            from agon import EliminationEnv, Controller

            def ai(env: EliminationEnv, depth=1):
                print({"thinking": env.player})
                best = max(env.moves(), key=lambda action: copy.deepcopy(env).step(action)[1])
                env.step(best), env.step(7, player=1), env.reset(seed=99)
                return best

            if __name__ == "__main__":
                controller = Controller()
                controller.run(ai)
        """),
    )
    match = anyone.match("greedy", bot, "--seed", 1, "--move-ms", 9000, rounds=4)
    assert match.verdicts == ["ok", "ok"]
    assert [move["action"] for move in match.moves] == GREEDY["actions"][:8]
    assert match.output(1) == "{'thinking': 1}\n" * 4


def test_numpy_actions_in_either_form_and_numbered_drops(agon):
    bot = agent(agon, "return np.int64(5) if turn.number else np.array([16, 9, 16, 13])")
    assert [move["action"] for move in agon.match(bot, bot, rounds=1).moves] == [131_933, 5]
    match = agon.match(agent(agon, "return np.int8(13)"), "-o", "pieces=1", game="tetris")
    assert match.moves[0]["action"] == "C1,L1,D20"


def test_an_exception_shows_its_traceback(agon):
    bot = agent(agon, "return helper()", before="def helper():\n    return {}['best']")
    match = agon.match(bot, "random")
    assert match.verdicts == ["crash", "ok"]
    assert 'File "/agent/bot.py", line 5, in helper' in match.detail
    assert "Traceback (most recent call last)" in match.detail
    assert match.detail.endswith("KeyError: 'best'")


def test_a_wrong_action_is_the_judges_to_refuse(agon):
    assert agon.match(agent(agon, "pass"), "random").verdicts == ["illegal", "ok"]
    assert "has no form in JSON" in agon.match(agent(agon, "return {1}"), "random").detail


def test_a_turn_tells_the_time_and_repeats_its_random_numbers(agon):
    body = """
        facts = [turn.seat, turn.number, turn.time_ms, turn.options["rounds"], turn.rng.random()]
        turn.note = json.dumps([*facts, 4000 < turn.remaining_ms() < 9000, turn.expired()])
        return 0
    """
    bot = agent(agon, body)
    first, again = (agon.match("random", bot, "--seed", 3, "--move-ms", 9000) for _ in range(2))
    assert first.notes(1) == again.notes(1)
    assert [note[:4] + note[5:] for note in first.notes(1)] == [
        [1, number, 9000, 3, True, False] for number in (1, 3, 5)
    ]
    assert len({note[4] for note in first.notes(1)}) == 3


def test_an_object_sets_up_before_it_is_ready(agon):
    source = """
        from agon import Controller
        class Bot:
            def setup(self, setup):
                print(setup.game, setup.seats, setup.limits["memory_mb"])
            def __call__(self, env):
                return env.moves()[0]
        Controller().run(Bot())
    """
    match = agon.match(agon.write("bot.py", textwrap.dedent(source)), game="floodit")
    assert match.verdicts == ["ok"]
    assert [(each["turn"], each["text"]) for each in match.of_type("output")] == [
        (-1, "floodit 1 1024\n")
    ]


def test_parameters_are_described_and_checked(agon):
    source = "from agon import Controller\nc = Controller('Mine')\nc.integer('depth', 2, 1, 9)\n"
    command = [sys.executable, agon.write("bot.py", source + "c.run(lambda env: 0)")]
    described = json.loads(subprocess.check_output([*command, "--describe"], env=OUTSIDE))
    assert [each["name"] for each in described["parameters"]] == ["depth"]
    refused = subprocess.run([*command, "depth=10"], env=OUTSIDE, capture_output=True, text=True)
    assert refused.returncode == 2
    assert "1 to 9" in refused.stderr


def test_over_tcp(agon):
    table = Table(agon, "-o", "rounds=3", "--move-ms", 9000)
    bot = agent(agon, "print('hello')\nreturn env.rewards().argmax()")
    flags = ["--connect", table.address, "--token", table.token]
    printed = subprocess.check_output([sys.executable, bot, *flags], env=OUTSIDE, timeout=60)
    assert [move["action"] for move in table.result().moves] == GREEDY["actions"][:6]
    assert printed == b"hello\n" * 3


def test_ctrl_c_ends_an_agent_that_waits(agon):
    bot = subprocess.Popen(
        [sys.executable, agent(agon, "return 0")], env=OUTSIDE, stdin=subprocess.PIPE
    )
    agon.started.append(bot)
    wait_for(lambda: "pipe_read" in open(f"/proc/{bot.pid}/wchan").read())  # noqa: SIM115
    bot.send_signal(signal.SIGINT)
    assert bot.wait(30) == -signal.SIGINT


@needs_system_tools
def test_a_python_that_cannot_load_the_sdk_is_passed_over(agon):
    bare = agon.folder / "bare"
    subprocess.run([PYTHON, "-m", "venv", "--without-pip", bare], check=True)
    path = {"PATH": f"{bare}/bin:{PATH}"}
    bot = agent(agon, "turn.note = json.dumps(sys.prefix)\nreturn 0")
    plain = agon.bot("note = json.dumps(sys.prefix)", name="plain.py")
    match = agon.match(bot, plain, rounds=1, env=path)
    ours = str(BUILD / "venv") if (BUILD / "venv").exists() else "/usr"
    assert (match.notes(0), match.notes(1)) == ([ours], [str(bare)])
    open_match = agon.match(bot, "random", "--no-sandbox", rounds=1, env=path)
    assert open_match.notes() == [ours]
    assert "lacks agon-sdk" in agon.run("check", "floodit", bot, env=path).stderr


def test_an_external_game_gives_its_observation(agon):
    bot = agent(agon, "return env['legal'][-1]")
    match = agon.match(bot, "random", game=ROOT / "examples/connect-four")
    assert match.verdicts == ["ok", "ok"]
    assert {move["action"] for move in match.moves if move["seat"] == 0} >= {6}
