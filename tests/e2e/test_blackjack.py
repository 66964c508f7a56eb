"""Blackjack: its agents in judged matches, its secrets, and training."""

import json
from xml.etree import ElementTree

import pytest
from harness import DATA

EXACT = json.loads((DATA / "blackjack/exact.jsonl").read_text().splitlines()[0])
SAMPLE = DATA / "blackjack/policy-1.json"
PICTURES = ["values-hard.svg", "values-soft.svg", "policy.svg", "curve.svg"]


def play(agon, agent, hands=500, seed="table 7"):
    match = agon.match(agent, "-o", f"hands={hands}", "--seed", seed, game="blackjack")
    assert match.verdicts == ["ok"], match.detail
    return match


def key(state):
    return state["total"], state["soft"], state["dealer"]


def train(agon, method, *arguments):
    """Runs a method, and checks the files that all of them write."""
    result = agon.json("train", "blackjack", method, *arguments)
    folder = (agon.folder / result["file"]).parent
    assert json.loads((folder / "results.json").read_text()) == result
    for name in PICTURES:
        assert len(ElementTree.parse(folder / name).getroot()) > 20
    assert [key(state) for state in result["states"]] == [key(state) for state in EXACT["states"]]
    return result


def test_optimal_plays_the_exact_policy(agon):
    hits = {key(state) for state in EXACT["states"] if state["q_hit"] > state["q_stick"]}
    turn = "seen = message['observation']\n"
    turn += "action = int((seen['total'], seen['soft'], seen['dealer']) in hits)"
    bot = agon.bot(turn, f"hits = {hits}")
    assert play(agon, "optimal", 3000).actions == play(agon, bot, 3000).actions


def test_threshold_sticks_on_its_total(agon):
    bot = agon.bot("action = int(message['observation']['total'] < 15)")
    assert play(agon, "threshold:stick=15").actions == play(agon, bot).actions


@pytest.mark.parametrize("agent", ["greedy", "sampled:samples=200", f"policy:file={SAMPLE}"])
def test_an_agent_beats_random_and_can_start_in_the_middle(agon, agent):
    match = play(agon, agent)
    assert match.seats[0]["score"] > play(agon, "random").seats[0]["score"] + 50
    assert agon.json("debug", match.log, "--turn", 40, agent)["same"]


def test_an_agent_is_told_no_secret(agon):
    spy = agon.bot("print('>', line)", "print(sys.argv, start, os.environ)")
    match = agon.match(spy, "-o", "hands=30", game="blackjack")
    assert len(match.header["seed"]) == 32
    assert match.header["seed"] not in match.output()
    turns = [json.loads(line[1:]) for line in match.output().splitlines() if line[:1] == ">"]
    assert len(turns) == len(match.moves) > 0
    for turn in turns:
        assert set(turn) == {"type", "turn", "time_ms", "bank_ms", "history", "observation"}
        assert set(turn["observation"]) == {"hand", "cards", "total", "soft", "dealer", "score"}


def test_a_forfeit_loses_every_unfinished_hand(agon):
    bot = agon.bot("action = 2 if turn == 5 else 0")
    match = agon.match(bot, "-o", "hands=50", "--seed", 1, game="blackjack")
    seen = agon.json("replay", match.log, "--turn", 5)
    assert match.verdicts == ["illegal"]
    assert match.seats[0]["score"] == seen["score"] - (50 - seen["hand"])


def test_a_natural_leaves_a_match_with_no_move(agon):
    match = play(agon, "optimal", hands=1, seed=10)
    assert (match.moves, match.seats[0]["score"]) == ([], 1)


def test_predict_is_right_within_its_errors(agon):
    result = train(agon, "predict", "--episodes", 2_000_000)
    assert abs(result["return"] - EXACT["threshold_ev"]["20"]) < 2 * result["return_error"] < 0.003
    for state, known in zip(result["states"], EXACT["states"], strict=True):
        assert abs(state["value"] - known["v_stick_on_20"]) < 2.5 * state["error"]


def test_predict_takes_a_policy_a_step_and_a_discount(agon):
    common = ["--episodes", 200_000, "--policy", SAMPLE, "--force"]
    plain = train(agon, "predict", *common)
    # No hand comes back to a state.
    assert train(agon, "predict", *common, "--visits", "every")["states"] == plain["states"]
    assert train(agon, "predict", *common, "--step", 0.1)["rms_error"] > 2 * plain["rms_error"]
    myopic = train(agon, "predict", *common, "--discount", 0)
    soft_13 = [state for state in myopic["states"] if key(state)[:2] == (13, True)]
    assert {state["value"] for state in soft_13} == {0}


def test_thresholds_are_right_within_their_intervals(agon):
    result = train(agon, "thresholds", "--episodes", 300_000)
    assert [row["stick"] for row in result["thresholds"]] == list(range(12, 22))
    for row in result["thresholds"]:
        known = EXACT["threshold_ev"][str(row["stick"])]
        assert abs(row["return"] - known) < 2 * row["return_error"] < 0.01
    ElementTree.parse(agon.folder / "blackjack-thresholds/thresholds.svg")
    best = f"threshold:stick={result['best']}"
    assert play(agon, f"policy:file={result['file']}").actions == play(agon, best).actions


@pytest.mark.parametrize(
    ("arguments", "gap"),
    [(["--episodes", 3_000_000], 0.06), pytest.param([], 0.01, marks=pytest.mark.long)],
)
def test_mc_es_finds_the_best_actions(agon, arguments, gap):
    result = train(agon, "mc-es", *arguments)
    for state, known in zip(result["states"], EXACT["states"], strict=True):
        edge = known["q_hit"] - known["q_stick"]
        assert abs(edge) <= gap or state["action"] == (edge > 0)
    assert result["curve"][0]["value"] < result["return"] <= result["best_return"]


@pytest.mark.parametrize("method", ["predict", "mc-es", "thresholds"])
def test_one_episode_prints_a_table_and_is_not_overwritten(agon, method):
    command = ["train", "blackjack", method, "--episodes", 1]
    table = agon.run(*command).stdout
    assert len(table.splitlines()) > 12
    assert "nan" not in table + (agon.folder / f"blackjack-{method}/curve.svg").read_text()
    assert "--force" in agon.refuses(*command)
    assert agon.run(*command, "--force").stdout == table


def test_bad_input_is_explained(agon):
    assert "file=PATH" in agon.refuses("match", "blackjack", "policy")
    bad = agon.write("bad.json", SAMPLE.read_text().replace("HSSSSSSSHH", "HSSSSSSSH"))
    message = 'line 21: "soft 18" must be ten letters'
    assert message in agon.refuses("match", "blackjack", f"policy:file={bad}")
    predict = ["train", "blackjack", "predict"]
    assert message in agon.refuses(*predict, "--policy", bad)
    assert "first or every" in agon.refuses(*predict, "--visits", "last")
    assert "--episodes" in agon.refuses(*predict, "-o", "hands=5")
    assert "--out" in agon.refuses(*predict, "--out", bad)
