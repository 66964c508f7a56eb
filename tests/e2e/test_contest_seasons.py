"""A contest that is updated while it runs."""

import io
import json
import shutil
import time
import zipfile

import pytest
from contests import Contest, coin
from gamble import MENDED, gamble, gambler
from harness import wait_for


def gambling(agon, **bots):
    """A served contest of the game `gamble`, and a team for each bot."""
    references = ["--reference", gambler(agon, "house")]
    contest = Contest(agon, "--game", gamble(agon), *references).serve("-j", 1)
    contest.set(sets_per_version=6, public_replays=True)
    teams = {name: contest.team(name) for name in bots}
    for name, team in teams.items():
        assert team.submit(gambler(agon, name, **bots[name]).read_bytes())["status"] == "accepted"
        team.wait_for_games(name)
    return contest, teams


def update(contest, *flags, **options):
    return contest.agon.run(
        "contest", "update", contest.folder, *flags, "--why", "a patch", **options
    )


def scores_of(contest, prefix=""):
    matches = json.loads(contest.visitor.ask("GET", prefix + "api/matches")[1])
    return [seat["score"] for match in matches["matches"] for seat in match["seats"]]


def zipped(folder):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path in folder.iterdir():
            archive.write(path, f"game/{path.name}")
    return packed.getvalue()


def test_a_season_starts_afresh_in_the_old_order_and_the_old_one_stays(agon):
    contest, teams = gambling(agon, ann={"bet": 2}, bob={"bet": 1})
    contest.pause()
    contest.kill()
    contest.serve("-j", 1)
    before = {row["agent"]: row for row in agon.json("standings", contest.folder)["standings"]}
    old_match = contest.visitor.get("api/matches")["matches"][0]["id"]
    update(contest, "--game", gamble(agon, bonus=MENDED), "--move-ms", 9000, "-o", "level=2")
    wait_for(
        lambda: (
            {name: row["games"] for name, row in contest.visitor.rows().items()}
            == dict.fromkeys(before, 0)
        )
    )
    assert list(contest.visitor.rows()) == list(before)
    rules = contest.visitor.get("api/rules")
    assert (rules["season"], rules["limits"]["move_ms"], rules["options"]) == (
        2,
        9000,
        {"level": 2},
    )

    contest.set(paused=False)
    teams["ann"].wait_for_games("ann")
    assert min(scores_of(contest)) > MENDED > max(scores_of(contest, "seasons/1/"))
    old = json.loads(contest.visitor.get("seasons/1/api/standings"))["standings"]
    assert {row["agent"]: row for row in old} == before
    assert contest.visitor.ask("GET", f"matches/{old_match}.html")[0] == 303
    assert contest.visitor.get(f"seasons/1/matches/{old_match}.html")
    contest.kill()
    shutil.rmtree(agon.folder / "gamble")
    assert agon.json("verify", contest.folder, env={"AGON_CACHE": str(agon.folder / "other")})[
        "verified"
    ]


def test_a_team_whose_agent_no_longer_plays_is_told(agon):
    contest, teams = gambling(agon, ann={"bet": 2}, bob={"bet": 1})
    referee = agon.folder / "gamble/referee.py"
    referee.write_text(referee.read_text().replace("(0, 1, 2, 12)", "(0, 1)"))
    contest.rule("update", game="folder", why="2 was too strong")
    stopped = wait_for(lambda: teams["ann"].get("api/me")["team"]["stopped"])
    assert "illegal" in stopped["detail"]
    teams["bob"].wait_for_games("bob")
    assert "ann" not in contest.visitor.rows()

    cy = contest.team("cy")
    assert cy.submit(gambler(agon, "cy", bet=2).read_bytes())["status"] == "rejected"
    update(contest, "--game", gamble(agon))
    assert [teams["ann"].wait_for_games(name)["version"] for name in ("ann", "cy")] == [
        "ann v1",
        "cy v1",
    ]
    assert teams["ann"].get("api/me")["team"]["stopped"] is None


def test_a_bad_update_changes_nothing(agon):
    contest, _ = gambling(agon)
    before = contest.visitor.get("api/rules")
    broken = gamble(agon, setup="raise KeyError('a new bug')")
    assert "a new bug" in update(contest, "--game", broken, status=2).stderr
    for flags in [
        ["-o", "nothing=1"],
        ["--no-sandbox"],
        ["--seed", 1],
        ["-o", "level=2", "--keep-ratings"],
    ]:
        update(contest, *flags, status=2)
    contest.organiser.post("organiser/game", b"not a zip", status=400)
    contest.rule("update", game=str(broken), why="a path", status=400)
    contest.rule("update", references=[str(agon.folder / "house.sh")], why="a path", status=400)
    assert contest.visitor.get("api/rules") == before


def test_a_mend_keeps_the_ratings_and_plays_the_failed_sets(agon):
    contest, _ = gambling(agon, ann={"bet": 2})
    contest.pause()
    games = contest.visitor.rows()["ann"]["games"]
    contest.sql("INSERT INTO sets VALUES (900, 900, '[1,2]', '', 'failed', 0, NULL)")
    contest.sql("INSERT INTO failures VALUES (900, 1, '[]')")
    update(contest, "--game", gamble(agon, bonus=MENDED), "--keep-ratings")
    wait_for(lambda: "changed-game" in contest.visitor.rows()["ann"]["marks"])
    assert contest.visitor.rows()["ann"]["games"] >= games
    contest.set(paused=False)
    wait_for(lambda: contest.sql("SELECT id FROM sets WHERE seed = 900 AND state = 'done'"))
    table = contest.visitor.get("api/standings")
    assert (table["season"], table["failed_sets"]) == (1, 0)
    contest.kill()
    assert agon.json("verify", contest.folder)["verified"]


def test_an_uploaded_game_never_leaves_the_sandbox(agon):
    contest, teams = gambling(agon, ann={})
    contest.kill()
    contest.serve("-j", 1, "--trust")
    escape = f"touch {agon.folder}/escaped"
    game = gamble(
        agon, toml=f'build = "{escape}; true"', setup=f"os.system('{escape}')", bonus=MENDED
    )
    contest.rule(
        "update", game=contest.organiser.post("organiser/game", zipped(game))["game"], why="new"
    )
    contest.team("bob").submit(gambler(agon, "bob").read_bytes())
    contest.set(offers_kit=True)
    teams["ann"].wait_for_games("ann")
    contest.rule("events", name="sprint", games=2)
    contest.finished("sprint")
    kit = zipfile.ZipFile(io.BytesIO(teams["ann"].get("kit.zip")))
    assert str(MENDED) in kit.read("gamble-kit/game/referee.py").decode()
    assert contest.visitor.get("starter.zip") and min(scores_of(contest)) > MENDED
    contest.kill()
    assert agon.json("verify", contest.folder)["verified"]
    assert not (agon.folder / "escaped").exists()


def test_the_kit_is_not_offered_if_it_would_show_a_hidden_option(agon):
    _, teams = gambling(agon, ann={})
    assert teams["ann"].ask("GET", "kit.zip")[0] == 409


@pytest.mark.thorough
def test_a_kill_during_an_update_leaves_the_old_season_or_the_new_one(agon):
    contest = Contest(agon).serve("-j", 1)
    ann = contest.team("ann")
    ann.submit(coin("ann"))
    began = time.monotonic()
    update(contest, "--move-ms", 9002)
    whole = time.monotonic() - began
    for step in range(12):
        season = contest.visitor.get("api/rules")["season"]
        flags = ["--move-ms", 9000 + season + 1, "--why", "a patch"]
        updating = agon.start("contest", "update", contest.folder, *flags)
        time.sleep(whole * step / 9)
        updating.kill()
        contest.kill()
        updating.wait()
        rules = contest.serve("-j", 1).visitor.get("api/rules")
        assert rules["limits"]["move_ms"] == 9000 + rules["season"]
    ann.wait_for_games("ann")
    contest.kill()
    assert agon.json("verify", contest.folder)["verified"]
