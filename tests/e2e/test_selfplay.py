"""`agon selfplay`: its shards against the rules, and after kills."""

import shutil
import zipfile

import numpy as np
import pytest
from harness import DATA, ROOT, SHORT, needs_sdk, wait_for


def rows_of(folder):
    shards = [dict(np.load(path)) for path in sorted(folder.glob("*.npz"))]
    return {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}


def same(first, second):
    return first.keys() == second.keys() and all((first[key] == second[key]).all() for key in first)


def test_rows_hold_positions_actions_rewards_results_and_numbers(agon):
    counter = agon.bot('say({"turn": turn, "action": 9, "numbers": {"a/b": turn}}); continue')
    report = agon.json("selfplay", *SHORT, "greedy", counter, "--games", 4, "--out", "data")
    assert (report["games"], report["shards"], report["new_moves"]) == (4, 1, 80)
    rows = rows_of(agon.folder / "data")
    assert (rows["board"].shape, rows["board"].dtype) == ((80, 8, 8), np.uint8)
    assert (rows["agent"] == (rows["game"] + rows["seat"]) % 2).all()
    assert (rows["done"] == (rows["turn"] == 19)).all() and not rows["forfeit"].any()
    own = rows["agent"] == 1
    assert (rows["action"][own] == 9).all() and (rows["result"] == ~own).all()
    assert (rows["number_a_b"][own] == rows["turn"][own]).all()
    assert np.isnan(rows["number_a_b"][~own]).all()
    for game in range(4):
        mine = (rows["game"] == game) & ~own
        assert (rows["score"][mine] == rows["reward"][mine].sum()).all()
    assert not list(agon.folder.glob("data/matches/*"))


@needs_sdk
def test_each_board_follows_from_the_one_before(agon):
    from agon import make

    agon.run("selfplay", "floodit", "greedy", "random", "--games", 2, "--out", "flood")
    agon.run(
        "selfplay",
        "tetris",
        "weighted",
        "--games",
        1,
        "-o",
        "pieces=40",
        "-o",
        "sequence=contest",
        "--out",
        "tetris",
    )
    rows = rows_of(agon.folder / "flood")
    for i in np.flatnonzero(~rows["done"]):
        env = make("floodit", board="".join(map(str, rows["board"][i].flat)))
        assert (env.step(rows["action"][i])[0] == rows["board"][i + 1]).all()
    rows, env, drops = rows_of(agon.folder / "tetris"), make("tetris"), 0
    for board, number, text in zip(rows["board"], rows["action"], rows["action_json"], strict=True):
        assert (board == env.observe()).all()
        drops += (env.copy().step(number)[0] == env.step(text.decode().strip('"'))[0]).all()
    assert drops > 30


def test_a_killed_run_resumes_and_extends_to_the_same_rows(agon):
    run = ["selfplay", *SHORT, "random", "sampled", "--seed", "s", "--move-ms", 20000]
    agon.run(*run, "--games", 90, "--out", "whole", "-j", 1, "--keep-alive")
    broken = [*run, "--shard-games", 7, "--out", "broken"]
    judge = agon.start(*broken, "--games", 80)
    wait_for(lambda: list(agon.folder.glob("broken/*.npz")))
    judge.kill()
    judge.wait()
    assert "colors was 5 and is now 4" in agon.refuses(*broken, "-o", "colors=4")
    assert agon.json(*broken, "--games", 80)["games"] == 80
    next(agon.folder.glob("broken/*07-*.npz")).unlink()
    assert "Leave out --game" in agon.refuses("resume", "broken", "--game", "tetris")
    assert agon.json("resume", "broken", "--games", 90)["new_moves"] == 17 * 20
    assert same(rows_of(agon.folder / "whole"), rows_of(agon.folder / "broken"))


def test_an_external_game_gives_observations_and_a_forfeit_keeps_its_log(agon):
    game = ROOT / "examples/connect-four"
    bad = agon.bot("action = 0 if turn < 3 else 99")
    done = agon.run(
        "selfplay", game, "tactical", bad, "--games", 2, "--out", "data", "--move-ms", 20000
    )
    assert "2 games had a forfeit" in done.stderr
    rows = rows_of(agon.folder / "data")
    assert rows["observation"][0].startswith(b"{") and rows["forfeit"].all()
    assert len(list(agon.folder.glob("data/matches/*"))) == 2
    assert "new or empty folder" in agon.refuses(
        "selfplay", game, "tactical", "--out", "data/matches"
    )


def test_the_sample_of_version_1_goes_on(agon):
    shutil.copytree(DATA / "selfplay-1", agon.folder / "data")
    assert agon.json("resume", "data", "--games", 3)["shards"] == 2
    assert set(rows_of(agon.folder / "data")["game"]) == {0, 1, 2}


@pytest.mark.parametrize("flags", [["--games", 0], ["--seats", 3], ["-o", "size=1"], ["tcp"]])
def test_a_mistake_leaves_no_folder(agon, flags):
    assert agon.refuses("selfplay", "elimination", "random", *flags, "--out", "data")
    assert not (agon.folder / "data").exists()


def test_a_damaged_shard_is_made_again_with_the_same_bytes(agon):
    agon.run("selfplay", *SHORT, "greedy", "--games", 2, "--out", "data")
    (shard,) = agon.folder.glob("data/*.npz")
    whole = shard.read_bytes()
    with zipfile.ZipFile(shard) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
    for damaged in (whole[:-50], whole[:300] + b"?" + whole[301:], b""):
        shard.write_bytes(damaged)
        assert "made again" in agon.run("resume", "data").stderr
        assert shard.read_bytes() == whole
