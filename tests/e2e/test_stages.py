"""Events of several stages, finals that play on, and what the standings say about leads."""

import re
import shutil

import pytest
from events import coins, rows_of
from harness import SHORT, logs_of, processes_with, wait_for
from test_external import game

STAGES = """
game = "adder"
agents = ["bots/*"]
games = 2

[[stage]]
name = "Heats"
format = "swiss"
rounds = 3

[[stage]]
name = "final"
top = 4
format = "double-knockout"
move-ms = 7000
"""


def bidders(agon, count):
    """Shell agents that always answer their own number, so a higher one beats a lower one."""
    for path in coins(agon, [f"b{number}" for number in range(count)]):
        path.write_text(path.read_text().replace("cell * 37 + 6", path.stem[1:]))
    return sorted(agon.folder.glob("bots/*"))


def qualifiers(report):
    rows = sorted(report["standings"], key=lambda row: (row["rank"], -row["mean_score"]))
    return [row["agent"] for row in rows]


def test_a_swiss_and_then_a_knockout_from_one_file(agon):
    game(agon)
    bidders(agon, 6)
    event = agon.write("event.toml", STAGES)
    assert agon.json("tournament", event, "--out", "r", "--plan-only")["stage"] == "Heats"
    shutil.rmtree(agon.folder / "bots")
    shutil.rmtree(agon.folder / "adder")
    final = agon.json("resume", "r", env={"AGON_CACHE": "other"})
    heats = agon.json("standings", "r/1-Heats")
    assert set(rows_of(final)) == set(qualifiers(heats)[:4])
    assert [*rows_of(final)] == sorted(rows_of(final), reverse=True)
    assert [(each["folder"], each["finished"]) for each in final["stages"]] == [
        ("1-Heats", True),
        ("2-final", True),
    ]
    assert logs_of(agon.folder / "r/2-final")[0].header["limits"]["move_ms"] == 7000
    assert re.search(r"(?s)Stage 1 of 2: Heats.*round 4, final", agon.run("standings", "r").stdout)

    agon.run("amend", "r/1-Heats", "disqualify", "b5", "--why", "copied")
    assert "have changed since final began" in agon.run("resume", "r").stderr
    (agon.folder / "r/2-final").rename(agon.folder / "first final")
    assert agon.json("resume", "r")["standings"][0]["agent"] == "b4"
    agon.run("publish", "r", "--out", "public")
    assert agon.json("verify", "public")["replayed"] == agon.json("verify", "r")["replayed"] > 20
    agon.run("grades", "r", "--out", "grades.csv")
    assert [line.split(",")[4:6] for line in (agon.folder / "grades.csv").read_text().split()] == [
        ["rank", "stage"],
        *([str(rank), "2"] for rank in (1, 2, 3, 4)),
        ["5", "1"],
        ["", ""],
    ]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("top = 4", "tops = 4", "stage 2: unknown key 'tops'; did you mean 'top'"),
        ("top = 4", "games = 3", "the stage 'final': each seed is played from both seats"),
        ("top = 4", "top = 1", "number of agents"),
        ("rounds = 3", "top = 3", "first stage"),
    ],
)
def test_a_mistake_in_any_stage_is_found_before_play(agon, old, new, expected):
    game(agon)
    bidders(agon, 6)
    event = agon.write("event.toml", STAGES.replace(old, new))
    assert expected in agon.refuses("tournament", event, "--out", "r")
    assert not (agon.folder / "r").exists()


def test_the_best_of_an_earlier_event_are_seeded_by_it(agon):
    folder = game(agon, toml="seats = [2, 4]")
    heats = ["tournament", folder, *bidders(agon, 7), "--seats", 2, "--format", "gauntlet"]
    cup = ["tournament", folder, "--from", "heats", "--format", "knockout", "--top", 5]
    agon.run(*heats, "--games", 2, "--out", "heats", "--plan-only")
    assert "agon resume heats" in agon.refuses(*cup, "--out", "cup")
    best = qualifiers(agon.json("resume", "heats"))[:5]
    shutil.rmtree(agon.folder / "bots")
    done = agon.run(*cup, "--seats", 3, "--games", 3, "--out", "cup")
    assert "share rank" in done.stderr
    assert re.search(rf"\n +{best[0]} +bye", done.stdout)
    assert [*rows_of(agon.json("standings", "cup"))][:1] == [max(best)]
    assert "--from" in agon.refuses(
        "tournament", *SHORT, "greedy", "random", "--top", 2, "--out", "x"
    )


def test_a_final_plays_on_until_it_is_separated_or_reaches_its_cap(agon):
    final = ["--games", 4, "--separate", 1, "--rounds", 8, "--seed", 1, "--out"]
    clear = agon.json("tournament", *SHORT, "greedy", "random", *final, "clear")
    assert clear["separated"]
    assert 1 < clear["rounds"] < 8
    level = agon.json("tournament", "floodit", "a=greedy", "b=greedy", *final, "level")
    assert (level["separated"], level["finished"], level["matches"]) == (False, True, 64)
    assert len({match.header["seed"] for match in logs_of(agon.folder / "level")}) == 32
    assert agon.json("verify", "level")["verified"]
    assert "--separate" in agon.refuses(
        "tournament", *SHORT, "greedy", "random", "--format", "swiss", *final, "x"
    )


def test_leads_ranges_of_places_and_the_anchor(agon):
    command = ["tournament", *SHORT, "greedy", "x=random", "y=random", "--games", 30, "--seed", 1]
    assert "greedy is clearly stronger than" in agon.run(*command, "--out", "r").stdout
    first, second, third = agon.json("standings", "r")["standings"]
    assert first["lead"] == pytest.approx(first["elo"] - second["elo"], abs=1e-3)
    assert first["lead"] > first["lead_error"] > 0
    assert (abs(second["lead"]) < second["lead_error"], third["lead"]) == (True, None)
    places = [(row["best_place"], row["worst_place"]) for row in (first, second, third)]
    assert places == [(1, 1), (2, 3), (2, 3)]
    pinned = agon.json(*command, "--out", "r", "--anchor", second["agent"], "--anchor-elo", 1000)
    top, anchor, _ = pinned["standings"]
    assert (anchor["elo"], anchor["elo_error"]) == (1000, 0)
    assert top["elo_error"] == pytest.approx(first["lead_error"], abs=1e-3)
    assert agon.json("standings", "r") == pinned
    assert agon.json("standings", "r", "--anchor", "greedy")["standings"][0]["elo"] == 0
    assert "did you mean 'greedy'" in agon.refuses("standings", "r", "--anchor", "gredy")


def test_an_event_that_is_killed_during_its_first_builds_goes_on(agon):
    game(agon)
    bots = bidders(agon, 4)
    agon.write("bots/slow/bot.sh", bots[0].read_text())
    build = f"sleep 2 # {agon.folder.name}"
    agon.write("bots/slow/agent.toml", f'build = "{build}"\nrun = ["bash", "bot.sh"]')
    judge = agon.start("tournament", agon.write("event.toml", STAGES), "--out", "r")
    wait_for(lambda: processes_with(build))
    judge.kill()
    judge.wait()
    assert agon.json("resume", "r")["finished"]
