"""Tetris: its agents in judged matches, contest records, and training."""

import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from harness import DATA, ROOT, SANITIZED, Match, wait_for

CASES = [json.loads(line) for line in (DATA / "tetris/cases.jsonl").read_text().splitlines()]
SMALL = ["--population", 12, "-o", "pieces=300"]
GENETIC = ["train", "tetris", "genetic", *SMALL, "--games", 2]
SEGMENTED = ["train", "tetris", "segmented", *SMALL, "--generations", 4]


def play(agon, agent, *arguments, pieces=300, **options):
    match = agon.match(agent, "-o", f"pieces={pieces}", *arguments, game="tetris", **options)
    assert match.verdicts == ["ok"], match.detail
    return match


def score(match):
    return match.seats[0]["score"]


def imported(agon, text, *arguments):
    record, log = agon.write("record.txt", text), agon.folder / "imported.jsonl"
    result = agon.json("import", "tetris", record, "--log", log, "--force", *arguments)
    assert agon.json("replay", log, "--verify") == result
    return Match(log)


def test_the_agents_rank_as_they_should(agon):
    agents = ["random", "greedy", "dellacherie", "beam:width=50"]
    scores = [score(play(agon, agent, "--seed", 1)) for agent in agents]
    assert scores == sorted(set(scores))
    assert len(play(agon, "weighted").moves) == 300


@pytest.mark.parametrize("agent", ["random", "greedy", "sampled:samples=100", "weighted"])
def test_an_agent_repeats_itself_and_can_start_in_the_middle(agon, agent):
    first, second = (play(agon, agent, "--seed", 5, pieces=30) for _ in range(2))
    assert first.actions == second.actions
    assert agon.json("debug", first.log, "--turn", 7, agent)["same"]


def test_beam_can_start_in_the_middle(agon):
    match = play(agon, "dellacherie", pieces=60)
    answer = agon.json("debug", match.log, "--turn", 30, "beam:width=50")["answer"]
    assert answer["note"].endswith("after 60 pieces")


@pytest.mark.skipif(SANITIZED, reason="sanitizers need more time and memory")
def test_a_huge_beam_keeps_to_its_limits(agon):
    hurried = play(agon, "beam:width=1000000", "--move-ms", 20, "--bank-ms", 0, pieces=100)
    cramped = play(agon, "beam:width=1000000", "--memory-mb", 32, pieces=30)
    assert (len(hurried.moves), len(cramped.moves)) == (100, 30)


def test_a_second_core_changes_no_move_of_beam(agon):
    one, two = (play(agon, "beam:width=200", "--cores", cores, pieces=100) for cores in (1, 2))
    assert one.actions == two.actions


def test_a_network_learns_repeats_itself_and_is_played(agon):
    command = ["train", "tetris", "network", "--width", 20, "--pieces"]
    still = agon.json(*command, 200, "--rate", 0, "--out", "still")
    learnt = agon.json(*command, 200, "--rate", 2, "--out", "learnt")
    again = agon.json(*command, 200, "--rate", 2, "--out", "again")
    kept = agon.json(*command, 200, "--rate", 0, "--from", learnt["file"], "--out", "kept")
    texts = [(agon.folder / each["file"]).read_text() for each in (still, learnt, again, kept)]
    assert texts[0] != texts[1] == texts[2] == texts[3]
    assert "--force" in agon.refuses(*command, 200, "--out", "learnt")

    shipped = ROOT / "sdk/games/tetris/network.json"
    usual, same, other = (
        play(agon, f"beam:width=20{file}", pieces=100).actions
        for file in ("", f",file={shipped}", f",file={learnt['file']}")
    )
    assert usual == same != other


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda rows: rows[1:], 'the number of "rows"'),
        (lambda rows: [rows[0], "zz" + rows[1][2:], *rows[2:]], "row 2 is not 64 pairs"),
        (lambda rows: [rows[0][2:], *rows[1:]], "row 1 is not 64 pairs"),
    ],
    ids=["short", "letters", "narrow"],
)
def test_a_damaged_network_is_refused(agon, spoil, expected):
    network = json.loads((ROOT / "sdk/games/tetris/network.json").read_text())
    path = agon.write("network.json", json.dumps(network | {"rows": spoil(network["rows"])}))
    assert expected in agon.refuses("match", "tetris", f"beam:file={path}")


def test_a_forfeit_keeps_the_points_and_an_empty_action_is_illegal(agon):
    match = play(agon, "dellacherie", pieces=21)
    bot = agon.bot(f"action = {[*match.actions[:20], '']}[turn]")
    forfeit = agon.match(bot, game="tetris")
    assert forfeit.verdicts == ["illegal"]
    assert score(forfeit) == score(match) > 0


def test_import_agrees_with_the_contests_engine(agon):
    for case in CASES:
        if not case["valid"]:
            bad = agon.write("bad.txt", case["record"])
            assert "line 1, piece 1" in agon.refuses("import", "tetris", bad, "--log", "bad.jsonl")
            assert not (agon.folder / "bad.jsonl").exists()
            continue
        match = imported(agon, case["record"])
        assert match.result["turns"] == case["pieces"] - (case["end"] == "spawn_blocked")
        assert (score(match), match.verdicts) == (case["score"], ["ok"])
        last = agon.json("replay", match.log, "--turn", match.result["turns"])
        assert last["board"] == case["board"]


@pytest.mark.parametrize("points", [1395326, 881026])
def test_a_public_record_imports_and_exports(agon, points):
    if not os.environ.get("AGON_REFERENCE_DATA"):
        pytest.skip("AGON_REFERENCE_DATA is unset")
    text = Path(os.environ["AGON_REFERENCE_DATA"], f"tetris/public-{points}.txt").read_text()
    match = imported(agon, text)
    assert score(match) == points
    assert agon.run("replay", match.log, "--export", "record").stdout == text.strip() + "\n"


def test_a_match_survives_export_and_import(agon):
    options = ["-o", "sequence=seeded", "--seed", 7]
    match = play(agon, "weighted", *options)
    exported = agon.run("replay", match.log, "--export", "record")
    assert "-o pieces=300 -o sequence=seeded --seed 7" in exported.stderr
    script = f"game.pause();game.playRecord('{exported.stdout.strip()}'.split(','));\r\n"
    again = imported(agon, (script + "123\r\n").encode("utf-16"), *options, "-o", "pieces=300")
    assert (score(again), again.actions) == (score(match), match.actions)
    assert agon.json("replay", match.log, "--export", "record")["text"] == exported.stdout
    assert "record" in agon.refuses("replay", match.log, "--export", "saiblo")


def test_import_warns_of_a_wrong_score_and_keeps_files(agon):
    record = agon.write("record.txt", "N,D19\n500\n")
    assert "states a score of 500" in agon.run("import", "tetris", record, "--log", "a").stderr
    assert "--force" in agon.refuses("import", "tetris", record, "--log", "a")
    agon.refuses("import", "tetris", record, "--log", record, "--force")
    assert record.read_text() == "N,D19\n500\n"
    assert "no record format" in agon.refuses("import", "floodit", record)


def test_what_follows_the_end_is_ignored(agon):
    assert imported(agon, "N,D19,N,D9,N,D1,N,what", "-o", "pieces=2").result["turns"] == 2


def test_only_an_import_may_log_a_bare_n(agon):
    match = imported(agon, "N,D19,N", "-o", "pieces=2")
    assert match.actions == ["D19", ""]
    assert agon.run("replay", match.log, "--export", "record").stdout == "N,D19,N\n"
    del match.header["imported"]
    judged = agon.write("judged.jsonl", "".join(json.dumps(each) + "\n" for each in match.records))
    assert "refuse" in agon.run("replay", judged, "--verify", status=1).stderr


def test_weighted_plays_a_file_as_people_save_it(agon):
    text = (DATA / "tetris/weights-1.json").read_text()
    saved = agon.write("w.json", "\ufeff" + text.upper().replace("\n", "\r\n\r\n"))
    assert play(agon, f"weighted:file={saved}").actions == play(agon, "dellacherie").actions


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("holes", "hole", "line 9: unknown feature 'hole'; did you mean 'holes'?"),
        ("wells", "holes", "'holes' is given twice"),
        ("-4", '"-4"', 'line 9: "holes" must be a number'),
        ("-4", "-4,5", "line 9: invalid JSON"),
        ('"format": 1', '"format": 2', "upgrade"),
        ("tetris-weights", "blackjack-policy", "its kind must be tetris-weights"),
    ],
)
def test_a_bad_weights_file_is_explained(agon, old, new, message):
    bad = agon.write("w.json", (DATA / "tetris/weights-1.json").read_text().replace(old, new))
    assert message in agon.refuses("match", "tetris", f"weighted:file={bad}")


def test_genetic_improves_and_resumes_to_the_same_weights(agon):
    whole = agon.json(*GENETIC, "--generations", 6, "--out", "whole", "-j", 1)
    agon.run(*GENETIC, "--generations", 2, "--out", "parts", "-j", 3)
    resumed = agon.run(*GENETIC, "--generations", 6, "--out", "parts", "--json")
    assert "resuming after generation 2" in resumed.stderr
    assert "generation 6 of 6" in resumed.stderr
    assert json.loads(resumed.stdout)["weights"] == whole["weights"]
    assert score(play(agon, f"weighted:file={whole['file']}")) > score(play(agon, "dellacherie"))
    ElementTree.parse(agon.folder / "whole/curve.svg")


def test_training_replaces_nothing_unasked(agon):
    first = agon.json(*GENETIC, "--generations", 1)
    assert "seed 1, not 2" in agon.refuses(*GENETIC, "--seed", 2)
    assert "method genetic" in agon.refuses(*SEGMENTED, "--out", "tetris-genetic")
    assert agon.json(*GENETIC, "--generations", 1, "--seed", 2, "--force") != first
    mine = agon.write("mine/weights.json", "mine")
    assert "--force" in agon.refuses(*GENETIC, "--out", "mine")
    assert mine.read_text() == "mine"


@pytest.mark.parametrize("command", [[*GENETIC, "--generations", 3], [*SEGMENTED, "--stretch", 40]])
def test_the_sample_checkpoints_resume(agon, command):
    (agon.folder / "old").mkdir()
    shutil.copy(
        DATA / f"tetris/checkpoint-{command[2]}-1.json", agon.folder / "old/checkpoint.json"
    )
    assert "resuming" in agon.run(*command, "--out", "old").stderr


def test_a_schedule_scores_in_a_match_what_it_scored_in_training(agon):
    options = ["-o", "sequence=seeded", "--seed", 9]
    trained = agon.json(*SEGMENTED, *options, "--stretch", 10, "--height", 2)
    assert trained["dead_ends"] > 0
    match = play(agon, f"weighted:file={trained['file']}", *options)
    assert (score(match), len(match.moves)) == (trained["score"], 300)
    schedule = json.loads((agon.folder / trained["file"]).read_text())["schedule"]
    assert len(schedule) >= 300 / 10
    for stretch in schedule:
        board = agon.json("replay", match.log, "--turn", stretch["from"])["board"]
        assert "#" not in "".join(board[:-2])


def test_segmented_gives_up_on_an_impossible_height(agon):
    hopeless = ["train", "tetris", "segmented", *SMALL, "--generations", 1, "--stretch", 2]
    assert "Raise --height" in agon.refuses(*hopeless, "--height", 0)


def test_segmented_survives_a_kill(agon):
    command = ["train", "tetris", "segmented", "-o", "pieces=600", "--generations", 3]
    killed = agon.start(*command, "--out", "killed", "-j", 1)
    wait_for((agon.folder / "killed/checkpoint.json").exists)
    killed.kill()
    killed.wait()
    agon.write("killed/checkpoint.json.123.part", "left where files cannot be unnamed")
    mine = agon.write("killed/notes.123.part", "mine")
    assert "resuming" in agon.run(*command, "--out", "killed").stderr
    assert list(agon.folder.glob("killed/*.part")) == [mine]
    agon.run(*command, "--out", "whole")
    first, second = (agon.folder / name / "schedule.json" for name in ["killed", "whole"])
    assert first.read_text() == second.read_text()


@pytest.mark.long
def test_the_built_in_weights_beat_dellacheries(agon):
    def total(agent):
        seeded = (["-o", "sequence=seeded", "--seed", seed] for seed in range(0, 32000, 1000))
        return sum(score(play(agon, agent, *each, pieces=10000)) for each in seeded)

    assert total("weighted") > total("dellacherie")


@pytest.mark.long
def test_segmented_passes_600000(agon):
    trained = agon.json("train", "tetris", "segmented", timeout=1800)
    match = play(agon, f"weighted:file={trained['file']}", pieces=10000)
    assert score(match) == trained["score"] >= 600_000


@pytest.mark.long
def test_beam_passes_the_contests_winner(agon):
    assert score(play(agon, "beam", pieces=10000, timeout=1500)) > 1_413_876
