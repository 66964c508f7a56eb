"""Tournaments and comparisons of external games, with any number of seats."""

import shutil
from collections import Counter

from events import seated
from harness import logs_of, timeless
from test_external import CONNECT_FOUR, SEALED_BIDS, game


def bidders(agon, count):
    """Agents that always answer their own number, so a higher one beats a lower one."""
    return [agon.bot(f"action = {number}", name=f"b{number}.py") for number in range(count)]


def test_seats_rotate_and_ranks_give_the_ratings(agon):
    folder = game(agon, toml="seats = 3")
    event = ["tournament", folder, *bidders(agon, 4), "--out", "results"]
    assert "multiple of 3: try 6" in agon.refuses(*event, "--games", 4)
    assert "--format swiss" in agon.refuses(*event, "--format", "double-knockout")
    assert "has 3 seats" in agon.refuses(*event[:4], "--out", "results")
    report = agon.json(*event, "--games", 3)
    rows = report["standings"]
    assert [row["agent"] for row in rows] == ["b3", "b2", "b1", "b0"]
    assert [(row["wins"], row["losses"], row["points"]) for row in rows] == [
        (9, 0, 9),
        (3, 6, 6),
        (0, 9, 3),
        (0, 9, 0),
    ]
    assert rows[0]["elo"] > rows[1]["elo"] > 0 > rows[2]["elo"] > rows[3]["elo"]
    places = Counter(
        (match.header["seed"], *place)
        for match in logs_of(agon.folder / "results")
        for place in enumerate(seated(match))
    )
    assert (len(places), set(places.values())) == (4 * 3 * 3, {1})

    shutil.rmtree(folder)
    (agon.folder / "results/results.sqlite").unlink()
    assert agon.json("standings", "results", env={"AGON_CACHE": "empty"}) == report


def test_a_swiss_of_tables_by_workers_equals_one_run(agon):
    folder = game(agon, toml="seats = [2, 4]")
    event = ["tournament", folder, *bidders(agon, 7), "--format", "swiss", "--seats", 3]
    event += ["--rounds", 2, "--games", 3, "--seed", 1]
    whole = agon.json(*event, "--out", "whole")
    assert (whole["matches"], sum(row["byes"] for row in whole["standings"])) == (12, 2)
    agon.run(*event, "--out", "shared", "--plan-only")
    node = {"AGON_CACHE": str(agon.folder / "a node's cache")}
    for number, shard in [(1, "1/2"), (1, "2/2"), (2, "1/1")]:
        agon.run("worker", "shared", "--round", number, "--shard", shard, env=node)
    assert timeless(agon.json("standings", "shared")) == timeless(whole)


def test_a_broken_referee_stops_the_event_and_a_mended_one_resumes_it(agon):
    folder = game(agon, "assert kind != 'play' or scores[0] < 2, 'a bug'")
    event = ["tournament", folder, *bidders(agon, 2), "--games", 2, "-j", 1, "--out", "results"]
    assert "AssertionError: a bug" in agon.run(*event, status=3).stderr
    assert len(logs_of(agon.folder / "results")) == 1
    game(agon)
    assert "--accept-changed-game" in agon.refuses(*event)
    assert "a bug" in agon.run("worker", "results", status=3, env={"AGON_CACHE": "empty"}).stderr
    rows = agon.json(*event, "--accept-changed-game")["standings"]
    assert [(row["wins"], row["forfeits"]) for row in rows] == [(2, 0), (0, 0)]
    assert agon.json("site", "results", "--out", "public")["files"] == 9


def test_an_event_inside_the_games_own_folder_resumes_after_a_move(agon):
    shutil.copytree(CONNECT_FOUR, agon.folder / "here")
    agon.write("here/cup.toml", 'game = "."\nagents = ["tactical", "random"]\nout = "results"')
    agon.run("tournament", "here/cup.toml", "--games", 2)
    agon.run("site", "here/results", "--out", "here/public")
    agon.run("match", "here", "random", "random", "--log", "here/one.jsonl")
    (agon.folder / "here").rename(agon.folder / "there")
    assert agon.json("tournament", "there/cup.toml", "--games", 4)["matches"] == 4


def test_a_game_of_one_to_four_seats_can_be_a_solo_event(agon):
    folder = game(agon, toml="seats = [1, 4]\nhigher_is_better = false")
    event = ["tournament", folder, *bidders(agon, 2), "--seats", 1, "--games", 2]
    rows = agon.json(*event, "--out", "results")["standings"]
    assert [(row["agent"], row["mean_score"], "elo" in row) for row in rows] == [
        ("b0", 0, False),
        ("b1", 2, False),
    ]


def test_compare_seats_the_new_agent_among_old_ones(agon):
    low, high = bidders(agon, 2)
    folder = game(agon, toml="seats = 3")
    better = agon.json("compare", folder, high, low, "--effect", 2, "--out", "logs")
    assert (better["decision"], better["share"], better["mean_scores"]) == ("better", 1, [2, 0])
    assert better["wins"] == better["games"]
    assert agon.json("compare", folder, low, high, "--effect", 2)["decision"] == "not_better"
    assert "--effect" in agon.refuses("compare", SEALED_BIDS, "highest", "random", "--elo1", 9)
