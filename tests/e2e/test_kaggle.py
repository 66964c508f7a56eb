"""The games of kaggle-environments, compared with Kaggle's own runner."""

import tarfile

import pytest
from platforms import LARGE_PACKAGES, PACKAGES, check_an_event_elsewhere, play, run_python

pytestmark = pytest.mark.platforms

# A built-in agent, made deterministic. It prints a hash of all that it is given.
SPY = """
import hashlib, json, random, sys
import numpy
from agon_platforms.kaggle.package import built_in

inner = built_in({game!r}, {agent!r})

def act(obs, config):
    fixed = [each for each in obs.items() if each[0] != "kaggleEnvId"]  # Each run has a new id.
    seen = [fixed, sorted(each for each in config.items() if each[0] != "__raw_path__")]
    digest = hashlib.md5(json.dumps(seen).encode()).hexdigest()
    print("seen", digest, file=sys.stderr)
    states = random.getstate(), numpy.random.get_state()
    random.seed(digest)
    numpy.random.seed(int(digest[:8], 16))
    action = inner(*[obs, config][: inner.__code__.co_argcount])
    random.setstate(states[0])
    numpy.random.set_state(states[1])
    return action
"""

# Kaggle's runner, with the generators seeded as the referee seeds them.
RUNNER = """
import json, random, sys
import numpy
from agon_platforms.common import derive
from agon_platforms.kaggle.package import load

game, configuration, seed, *agents = sys.argv[1:]
package = load(game)
if game == "mab":
    rules = sys.modules["kaggle_environments.envs.mab.mab"]
    rules.random = random.Random(derive(seed, "system", 256))
    package.make(game)
random.seed(derive(seed, "python", 256))
numpy.random.seed(derive(seed, "numpy", 32))
env = package.make(game, json.loads(configuration))
package.make = lambda name: env  # So that loading an agent draws no random number.
env.run(agents)
logs = [step for step in env.logs if len(step) >= len(agents)]
seen = ["".join(step[seat].get("stderr", "") for step in logs) for seat in range(len(agents))]
print(json.dumps({"seen": seen, "rewards": [each.reward for each in env.state]}))
"""

GAMES = [
    ("connectx", "negamax", 2, {"rows": 4, "columns": 4}),
    ("hungry_geese", "greedy", 4, {}),
    ("halite", "random", 2, {"randomSeed": 5}),
    ("kore_fleets", "miner", 2, {"randomSeed": 5}),
    ("orbit_wars", "starter", 2, {"seed": 5}),
    ("planet_wars", "nearest_enemy", 2, {"seed": 5}),
    ("crawl", "random", 2, {"randomSeed": 5}),
    ("kargo", "greedy", 2, {"seed": 5}),
    ("kaggriculture", "starter", 2, {"seed": 5}),
    ("kaggriculture_beginner", "starter", 2, {}),
    ("rps", "copy_opponent", 2, {}),
    ("mab", "random", 2, {}),
    ("lux_ai_2021", "random_agent", 2, {"seed": 5}),
    ("word_art", "random", 4, {"seed": 5}),
    ("word_association", "random", 4, {"seed": 5}),
    ("open_spiel_dark_hex", "random", 2, {"seed": 5}),
]
# These need large packages.
LARGE_GAMES = [
    ("lux_ai_s2", "random_agent", 2, {"seed": 5}),
    ("lux_ai_s3", "random_agent", 2, {"seed": 5}),
    ("pyxis", "do_nothing", 2, {"seed": 5}),
    ("reinforce_tactics", "random", 2, {"seed": 5}),
]


def hashes(printed):
    return [line for line in printed.splitlines() if line.startswith("seen ")]


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.long)])
@pytest.mark.parametrize(("game", "agent", "seats", "given"), GAMES, ids=[row[0] for row in GAMES])
def test_observations_and_rewards_equal_kaggles(hosted, game, agent, seats, given, whole):
    compare_with_kaggle(hosted, PACKAGES, game, agent, seats, given, whole)


@pytest.mark.long
@pytest.mark.parametrize("row", LARGE_GAMES, ids=[row[0] for row in LARGE_GAMES])
def test_games_with_large_packages_equal_kaggles(agon, row):
    agon.env["PATH"] = f"{LARGE_PACKAGES}/bin:{agon.env['PATH']}"
    compare_with_kaggle(agon, LARGE_PACKAGES, *row, whole=False)


@pytest.mark.long
def test_a_built_in_agent_that_reads_the_referees_memory_is_not_offered(agon):
    agon.env["PATH"] = f"{LARGE_PACKAGES}/bin:{agon.env['PATH']}"
    assert "knapsack" in agon.refuses("match", "kaggle:pyxis", "knapsack", "do_nothing")


@pytest.mark.long
def test_every_open_spiel_game_of_the_package_equals_kaggles(hosted):
    code = """
import json
from agon_platforms.kaggle.package import load
games = load("open_spiel_").environments
print(json.dumps({name: each["specification"]["agents"][0] for name, each in games.items()}))"""
    for game, seats in run_python(code).items():
        compare_with_kaggle(hosted, PACKAGES, game, "random", seats, {"seed": 5}, whole=False)


def compare_with_kaggle(hosted, packages, game, agent, seats, given, whole):
    configuration = given | {"actTimeout": 60} | ({} if whole else {"episodeSteps": 20})
    spies = [hosted.write("spy.py", SPY.format(game=game, agent=agent))] * seats
    options = [f"--option={key}={value}" for key, value in configuration.items()]
    arguments = [*spies, *options, "--seed", "s"]
    name = f"kaggle:{game}"
    is_verified = whole or packages == LARGE_PACKAGES or game.startswith("open_spiel")
    match = (
        hosted.match(*arguments, game=name, timeout=600)
        if is_verified
        else play(hosted, name, *arguments)
    )
    theirs = run_python(
        RUNNER, game, str(configuration).replace("'", '"'), "s", *spies, packages=packages
    )
    assert match.verdicts == ["ok"] * seats, match.seats
    assert [seat["score"] for seat in match.seats] == theirs["rewards"]
    assert len(hashes(match.output(0))) > 0
    for seat in range(seats):
        assert hashes(match.output(seat)) == hashes(theirs["seen"][seat])


def test_a_submission_as_kaggle_takes_it(hosted):
    main = """
import time
from helper import COLUMN
open("/kaggle_simulations/agent/helper.py").close()
moves = 0
def agent(obs): raise SystemExit("not the last callable")
def whatever(obs, config, extra=None):
    global moves
    moves += 1
    print(moves, obs.mark, obs["mark"], config.columns, obs.remainingOverageTime < 59.8)
    if moves == 1:
        time.sleep(config.actTimeout + 0.3)
    return COLUMN
"""
    with tarfile.open(hosted.folder / "submission.tar.gz", "w:gz") as archive:
        archive.add(hosted.write("main.py", main), "main.py")
        archive.add(hosted.write("requirements.txt", "no-such-package"), "requirements.txt")
        archive.add(hosted.write("helper.py", "COLUMN = 3"), "helper.py")
    other = hosted.write("other.py", "agent = lambda obs: 0")
    match = hosted.match("submission.tar.gz", other, "--move-ms", 100, game="kaggle:connectx")
    assert [seat["score"] for seat in match.seats] == [1, -1]
    assert match.output().splitlines()[:2] == ["1 1 1 7 False", "2 1 1 7 True"]
    assert hosted.json("debug", match.log, other, "--turn", 3)["same"]


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("99", "illegal"),
        ("[0]", "illegal"),
        ("1 / 0", "crash"),
        ("__import__('numpy').int64(0)", "illegal"),
    ],
)
def test_a_seat_that_fails_ranks_last(hosted, body, verdict):
    bad = hosted.write("bad.py", f"agent = lambda obs: {body}")
    match = hosted.match("random", bad, game="kaggle:connectx")
    assert [(each["verdict"], each["rank"]) for each in match.seats] == [("ok", 1), (verdict, 2)]


def test_an_action_on_which_the_games_code_fails_is_illegal(hosted):
    bad = hosted.write("bad.py", "act = lambda obs: dict.fromkeys(obs.players[0][1], 'SPAWN_x')")
    match = hosted.match(bad, "do_nothing", "-o", "episodeSteps=5", game="kaggle:kore_fleets")
    assert [(each["verdict"], each["rank"]) for each in match.seats] == [("illegal", 2), ("ok", 1)]


def test_a_seed_that_kaggle_leaves_null_reaches_no_agent(hosted):
    spy = hosted.write(
        "spy.py", "act = lambda obs, config: print('seed', config.get('seed')) or -1"
    )
    match = play(hosted, "kaggle:word_association", *[spy] * 4)
    assert {each["text"] for each in match.of_type("output")} == {"seed None\n"}


def test_the_other_geese_play_on(hosted):
    bad = hosted.write("bad.py", "agent = lambda obs: 'UP'")
    north = hosted.write("north.py", "agent = lambda obs: 'NORTH'")
    match = hosted.match(bad, north, "greedy", "--seed", 1, game="kaggle:hungry_geese")
    assert (match.verdicts, match.seats[0]["rank"]) == (["illegal", "ok", "ok"], 3)
    assert len(match.moves) > 3
    assert "3 is not a valid" in hosted.refuses("match", "kaggle:halite", north, north, north)


def test_a_tournament_of_a_game_that_also_allows_one_seat(hosted):
    agents = [hosted.write(f"{way}.py", f"act = lambda: '{way}'") for way in ("EAST", "WEST")]
    check_an_event_elsewhere(hosted, "kaggle:hungry_geese", *agents, "-o", "episodeSteps=9")


def test_a_game_with_only_a_bank_and_no_seed(hosted):
    match = hosted.match("random", "first", "-o", "bo=1", game="kaggle:cabt")
    assert (match.verdicts, sum(seat["score"] for seat in match.seats)) == (["ok", "ok"], 0)
    assert len(match.moves) > 10


def test_a_game_without_text_replays_and_others_say_why_they_cannot_play(hosted):
    match = play(
        hosted, "kaggle:lux_ai_2021", "simple_agent", "random_agent", "-o", "episodeSteps=5"
    )
    assert "Step 4" in hosted.run("replay", match.log).stdout
    assert "only its viewer" in hosted.refuses("games", "kaggle:chess")
    assert "pip install gfootball" in hosted.run("games", "kaggle:football", status=3).stderr
    assert "pip install pandas" in hosted.run("games", "kaggle:reinforce_tactics", status=3).stderr
