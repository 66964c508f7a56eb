"""The rules of docs/guarantees.md, over each kind of event. test_privacy.py has the third."""

import json
import resource
import shutil
import time

import pytest
from contests import Contest
from events import rows_of
from gamble import MENDED, TRICKS, Event, gamble, gambler
from harness import wait_for

SEED = "a seed that is long enough for a contest"
SEATS = pytest.mark.parametrize("seats", [1, 2], ids=["solo", "duel"])
EVERY_EVENT = pytest.mark.parametrize("kind", Event.SETTINGS)


def ranking(agon, kind, game, agents, *flags):
    """The rows of the standings, after an event in which the referee may have failed."""
    flags = [*flags, "--seed", SEED]
    references = [word for agent in agents for word in ("--reference", agent)]
    if kind == "tournament":
        agon.run("tournament", game, *agents, "--games", 10, "--out", "cup", *flags, status=None)
    elif kind == "league":
        agon.run("league", "init", "cup", "--game", game, *references, *flags)
        agon.run("league", "run", "cup", "--games", 20 * len(agents), status=None)
    else:
        contest = Contest(agon, "--game", game, *references, *flags).serve("-j", 2)
        wait_for(lambda: contest.visitor.get("api/health")["resting"], 90)
        contest.kill()
    return rows_of(agon.json("standings", "cup"))


@SEATS
@pytest.mark.parametrize("kind", ["tournament", "league"])
@pytest.mark.parametrize("trick", TRICKS)
def test_a_weak_agent_does_not_come_first_by_a_trick(agon, kind, seats, trick):
    agents = [gambler(agon, "honest", bet=2), gambler(agon, "sore", unlucky=TRICKS[trick])]
    rows = ranking(agon, kind, gamble(agon, seats), agents)
    assert rows["honest"]["rank"] == 1
    if trick == "raise-in-play":
        assert (rows["sore"]["rank"], rows["sore"]["marks"][-1]) == (None, "unranked")
        assert rows["sore"]["failed"] >= 3
        assert "not ranked until the game is mended" in agon.run("standings", "cup").stdout
    else:
        assert (rows["sore"]["rank"], rows["sore"]["failed"]) == (2, 0)
        assert rows["sore"]["forfeits"] > 0


@SEATS
@pytest.mark.parametrize("trick", TRICKS)
def test_a_weak_agent_is_not_better_by_a_trick(agon, seats, trick):
    """The weak agent plays its trick in the first seat only, so some seeds can be finished."""
    sore = gambler(agon, "sore", unlucky=f"((turn)) || {TRICKS[trick]}")
    command = ["compare", gamble(agon, seats), sore, gambler(agon, "honest", bet=2), "--json"]
    command += ["--games", 60, "--seed", 1]
    report = json.loads(agon.run(*command, status=None).stdout)
    assert report["decision"] != "better"
    assert (report["failed_seeds"] > 0) == (trick == "raise-in-play")


@pytest.mark.parametrize("kind", ["tournament", "league", "contest"])
@pytest.mark.parametrize("game", [["floodit", "-o", "size=6"], ["elimination", "-o", "rounds=2"]])
def test_giving_up_gains_nothing_in_a_built_in_game(agon, kind, game):
    rows = ranking(agon, kind, game[0], ["greedy", gambler(agon, "sore", 0, "exit 1")], *game[1:])
    assert (rows["greedy"]["rank"], rows["sore"]["rank"]) == (1, 2)


@pytest.mark.parametrize("trick", ["crash", "raise-in-check"])
def test_tuning_does_not_learn_to_forfeit(agon, trick):
    agent = gambler(agon, "bot", unlucky=f"[[ ${{1#*=}} -lt 5 ]] || {TRICKS[trick]}")
    flags = ["-p", "quit=0:9:4", "--step", 0.4, "--games", 48, "--check", 4, "--seed", 1]
    result = agon.json("tune", gamble(agon, seats=1), agent, *flags, "--out", "tuned")
    assert '"verdict":"ok"' in (journal := (agon.folder / "tuned/tuning.jsonl").read_text())
    assert '"verdict":"crash"' in journal or '"verdict":"illegal"' in journal
    assert result["arguments"][0] in [f"quit={value}" for value in range(5)]


def test_the_organiser_sees_why_an_action_could_not_be_checked(agon):
    agents = [gambler(agon, "odd", bet=10), gambler(agon, "plain")]
    done = agon.run("match", gamble(agon), *agents, "--log", "odd.jsonl")
    assert "KeyError: 'a bug in check" in done.stderr
    assert agon.json("replay", "odd.jsonl", "--verify")["seats"][0]["verdict"] == "illegal"


def test_a_referee_that_can_check_nothing_blames_no_agent(agon):
    game = gamble(agon, setup="self.check = None")
    done = agon.run("match", game, gambler(agon, "a"), gambler(agon, "b"), status=3)
    assert "cannot check its own legal actions" in done.stderr


@pytest.mark.parametrize("kind", ["tournament", "league", "contest"])
def test_failed_matches_are_played_after_a_mend(agon, kind):
    agents = [gambler(agon, "honest", bet=2), gambler(agon, "sore", unlucky="bet=12")]
    assert ranking(agon, kind, gamble(agon), agents)["sore"]["rank"] is None
    gamble(agon, bonus=MENDED)
    if kind == "contest":
        contest = Contest.at(agon, agon.folder / "cup", None).serve("--accept-changed-game")
        wait_for(lambda: contest.visitor.get("api/health")["resting"])
        contest.kill()
    else:
        command = ["league", "run", "cup", "--games", 44] if kind == "league" else ["resume", "cup"]
        agon.run(*command, "--accept-changed-game")
    row = rows_of(agon.json("standings", "cup"))["sore"]
    assert (row["rank"], row["failed"]) == (2, 0)
    agon.run("verify", "cup")


def two_gamblers(agon, always=":"):
    return [gambler(agon, "ann", bet=2, always=always), gambler(agon, "bob")]


@SEATS
@EVERY_EVENT
def test_an_edited_game_judges_nothing_unasked(agon, kind, seats):
    event = Event(agon, kind, gamble(agon, seats), two_gamblers(agon))
    gamble(agon, seats, bonus=MENDED)
    event.go_on()
    agon.refuses(*event.command)
    assert max(event.scores()) < MENDED


@pytest.mark.parametrize("kind", [kind for kind in Event.SETTINGS if kind != "selfplay"])
def test_a_mended_game_judges_every_later_match(agon, kind):
    event = Event(agon, kind, gamble(agon), two_gamblers(agon))
    gamble(agon, bonus=MENDED)
    event.go_on("--accept-changed-game")
    assert min(event.scores()) > MENDED


def test_a_mended_game_rejudges_an_earlier_stage(agon):
    event = Event(agon, "stages", gamble(agon), two_gamblers(agon))
    event.go_on()
    gamble(agon, bonus=MENDED)
    event.go_on("--accept-changed-game")
    for stage in ("1-heats", "2-final"):
        agon.run("amend", event.folder / stage, "rejudge", "--all", "--why", "mended")
    event.go_on()
    for old in event.folder.glob("*/superseded"):
        shutil.rmtree(old)
    assert min(event.scores()) > MENDED


@pytest.mark.parametrize("kind", ["tournament", "stages", "tune", "selfplay"])
@pytest.mark.parametrize("game", ["gamble", "floodit"])
def test_a_repeated_command_changes_no_setting(agon, kind, game):
    gamble(agon)
    option = "level" if game == "gamble" else "size"
    table = agon.write("languages.toml", "# The usual languages.\n")
    (agon.folder / "wheels").mkdir()
    building = ["--build-ms", 9000, "--encoding", "GBK", "--packages", "wheels"]
    event = Event(agon, kind, game, two_gamblers(agon), *building, "--languages", table)
    event.go_on()
    stored = json.loads(event.settings.read_text())
    plain = event.command[: event.command.index("--build-ms")]
    for change in (["--move-ms", 777], ["-o", f"{option}=5"], ["--no-clock"], ["--seed", 5]):
        agon.refuses(*plain, *change)
    agon.run(*plain)
    now = json.loads(event.settings.read_text())
    assert now["languages"]
    assert now | {"languages": ""} == stored | {"languages": ""}


def test_a_banned_language_stays_banned(agon):
    table = agon.write("languages.toml", 'allow = ["python"]\n')
    command = ["tournament", "floodit", "greedy", "random", "--games", 1, "--out", "cup"]
    agon.run(*command, "--languages", table)
    assert rows_of(agon.json(*command, gambler(agon, "late")))["late"]["forfeits"] == 1


@pytest.mark.parametrize("kind", ["tournament", "compare"])
def test_a_log_with_other_settings_does_not_count(agon, kind):
    event = Event(agon, kind, gamble(agon), two_gamblers(agon))
    event.go_on()
    log = min([*event.folder.glob("matches/*"), *event.folder.glob("g*.jsonl")])
    log.write_text(log.read_text().replace('"move_ms":10000', '"move_ms":99999', 1))
    done = agon.run("verify" if kind == "tournament" else "resume", "event", status=None)
    assert done.returncode != 0
    assert log.stem in done.stdout + done.stderr


def escaping(agon):
    """A file, and the shell command that makes it if there is no sandbox."""
    return agon.folder / "escaped", f"touch {agon.folder}/escaped"


@EVERY_EVENT
def test_a_folder_cannot_turn_off_the_sandbox_or_mount_a_path(agon, kind):
    escaped, escape = escaping(agon)
    event = Event(agon, kind, gamble(agon), two_gamblers(agon, always=escape))
    secret = agon.write("private/key", "").parent
    event.edit_settings(mounts=[str(secret)])
    assert "--trust" in agon.refuses(*event.going_on())
    event.edit_settings(mounts=[], sandbox=False)
    assert "--no-sandbox" in agon.refuses(*event.going_on())
    assert "--no-sandbox" in agon.refuses(*event.going_on(), "--trust")
    assert not escaped.exists()
    event.go_on("--no-sandbox")
    assert escaped.exists()


@EVERY_EVENT
@pytest.mark.parametrize("flags", [[], ["--trust"]], ids=["plain", "trusted"])
def test_a_folders_referee_runs_in_the_sandbox(agon, kind, flags):
    escaped, escape = escaping(agon)
    event = Event(agon, kind, gamble(agon, setup=f"os.system('{escape}')"), two_gamblers(agon))
    escaped.unlink()
    agon.env["AGON_CACHE"] = str(agon.folder / "the cache of another machine")
    event.go_on(*flags)
    assert event.scores()
    assert escaped.exists() == bool(flags)


def test_making_a_contests_starter_runs_its_referee_in_the_sandbox(agon):
    escaped, escape = escaping(agon)
    event = Event(agon, "contest", gamble(agon, setup=f"os.system('{escape}')"), two_gamblers(agon))
    escaped.unlink()
    agon.env["AGON_CACHE"] = str(agon.folder / "the cache of another machine")
    contest = Contest.at(agon, event.folder, event.made["token"]).serve()
    assert contest.visitor.get("starter.zip").startswith(b"PK")
    assert not escaped.exists()


def test_every_command_on_one_agent_uses_the_sandbox(agon):
    escaped, escape = escaping(agon)
    gambler(agon, "theirs/bot", bet=6, always=escape)
    agon.write("theirs/agent.toml", f'build = "{escape}; true"\nrun = ["bash", "bot.sh"]')
    log = agon.match("theirs", "random", rounds=1).log
    debug = ["debug", log, "--turn", 0, "theirs"]
    assert agon.json(*debug)["sandboxed"]
    agon.run("check", "elimination", "theirs", "--turns", 1)
    agon.run("review", log, "theirs")
    agon.run("build", "theirs")
    assert not escaped.exists()
    agon.run(*debug, "--no-sandbox")
    assert escaped.exists()


@pytest.mark.parametrize("kind", ["tournament", "compare", "tune", "selfplay", "league"])
def test_a_referee_that_hangs_ends_with_a_reason(agon, kind):
    hang = f"os.path.exists('{agon.folder}/hang') and os.system('sleep 60')"
    event = Event(
        agon, kind, gamble(agon, toml="referee_ms = 1000", setup=hang), two_gamblers(agon)
    )
    agon.write("hang", "")
    assert "1000 ms" in agon.run(*event.going_on(), status=3, timeout=50).stderr


def test_every_upload_gets_a_verdict_and_the_finals_are_played(agon):
    flags = ["--reference", gambler(agon, "house"), "--agent-limit", "house:move_ms=5000"]
    contest = Contest(agon, "--game", gamble(agon), *flags, "--move-ms", 500, "--bank-ms", 0)
    contest.serve("-j", 1).set(paused=True)
    ann, bob = contest.team("ann"), contest.team("bob")
    ways = [*TRICKS.values(), "sleep 60", ":"]
    numbers = [ann.upload(gambler(agon, "bot", always=way).read_bytes()) for way in ways]
    bob.submit(gambler(agon, "bob").read_bytes())
    contest.set(deadline=int(time.time()), paused=False)
    verdicts = [ann.checked(number) for number in numbers]
    assert [each["status"] for each in verdicts] == ["rejected"] * 6 + ["accepted"]
    assert "referee failed" in verdicts[4]["detail"]
    assert "a bug in" not in json.dumps(verdicts)
    faults = json.dumps(contest.organiser.get("api/organiser")["faults"])
    assert ("a bug in check" in faults, "a bug in play" in faults) == (True, True)
    contest.organiser.post("organiser/finals", format="round-robin", games=2)
    wait_for(lambda: len(list(contest.folder.glob("finals/matches/*"))) == 2)


def test_an_upload_that_the_host_cannot_check_is_rejected_in_the_end(agon):
    contest = Contest(agon).serve("-j", 1)
    ann = contest.team("ann")
    contest.sql("CREATE TRIGGER fault BEFORE INSERT ON versions BEGIN SELECT RAISE(FAIL, ''); END")
    number = ann.upload(gambler(agon, "ann", bet=6).read_bytes())
    contest.sql("UPDATE submissions SET attempts = attempts + 40")
    assert "says nothing about the agent" in ann.checked(number)["detail"]
    contest.sql("DROP TRIGGER fault")
    contest.organiser.post(f"organiser/submissions/{number}/check")
    assert ann.checked(number)["status"] == "accepted"


@pytest.mark.parametrize("kind", ["tournament", "compare", "tune", "selfplay", "league"])
def test_an_event_starts_after_its_first_write_failed(agon, kind):
    agents = two_gamblers(agon)
    command = Event(agon, kind, gamble(agon), agents).command
    shutil.rmtree(agon.folder / "event")
    agon.run(
        *command, status=3, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9))
    )
    agon.run(*command)
