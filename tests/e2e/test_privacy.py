"""Nothing private reaches someone who may not see it. Each private thing has a marker, and the
tests search all that a reader gets for those."""

import base64
import gzip
import io
import json
import re
import time
import zipfile

import pytest
from contests import Client, Contest
from gamble import gamble, gambler
from harness import wait_for

SEED = "seed of the event, which is long"
MARKER = re.compile(rb"(?:source|output|note|seed|answer) of [a-z]+|a bug in")
GAMES = {
    "duel": lambda agon: [gamble(agon, 2, "secrets = true"), "-o", "answer=answer of game"],
    "solo": lambda agon: [gamble(agon, 1), "-o", "answer=answer of game"],
    "elimination": lambda _: ["elimination", "-o", "rounds=2", "-o", "size=6"],
    "floodit": lambda _: ["floodit", "-o", "size=4"],
}
EVERY_GAME = pytest.mark.parametrize("game", GAMES)


def markers(data):
    """Also those inside archives, and inside a page's packed steps."""
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if not re.search("(^|/)agon/", name)]
            return set().union(*(markers(archive.read(name)) for name in names))
    if data.startswith(b"\x1f\x8b"):
        return markers(gzip.decompress(data))
    found = {each.decode() for each in MARKER.findall(data)}
    for packed in re.findall(rb'"(H4sI[\w+/=]+)"', data):
        found |= markers(base64.b64decode(packed))
    return found & KNOWN


KNOWN = {f"{kind} of {name}" for kind in ("source", "output", "note") for name in ("ann", "bob")}
KNOWN |= {"output of cy", "seed of the", "answer of game", "a bug in"}


def markers_in(folder):
    """The game's own files are public, and have the text of its errors."""
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "referee.py"]
    assert files
    return set().union(*(markers(path.read_bytes()) for path in files))


def own(name):
    return {f"output of {name}", f"note of {name}"}


def field(agon):
    """cy prints and crashes, and bob makes an external game's referee raise."""
    bob = gambler(agon, "bob", always="""[[ $line != *'"unlucky":true'* ]] || bet=10""")
    return [gambler(agon, "ann", bet=1), bob, gambler(agon, "cy", always="exit 1")]


def crawl(client, paths):
    answers = [client.ask("GET", path) for path in paths]
    assert all(status < 500 for status, _ in answers)
    return set().union(*(markers(body) for _, body in answers))


def page_paths(matches, root=""):
    paths = ["index.html", "matches.html", "projector.html", "api/standings", "api/tournament"]
    paths += ["api/projector", "api/matches", "api/ladder"]
    paths += [form.format(n) for n in range(6) for form in ("agents/{}.html", "api/agents/{}")]
    forms = ("matches/{}.html", "matches/{}.jsonl", "api/matches/{}")
    return [root + path for path in paths + [form.format(m) for m in matches for form in forms]]


def ids_of(logs):
    return [log.name.split(".")[0] for log in sorted(logs)]


def visitor_of(agon, folder, *flags):
    served = Contest.at(agon, folder, None)
    server = agon.start("serve", folder, "--port", 0, "--json", *flags)
    served.address = json.loads(server.stdout.readline())["address"]
    return Client(served)


@EVERY_GAME
def test_what_a_tournament_hands_out(agon, game):
    name, *options = GAMES[game](agon)
    results, hidden = agon.folder / "cup", {"answer of game"} if options[1][0] == "a" else set()
    agon.run(
        "tournament", name, *field(agon), *options, "--games", 2, "--seed", SEED, "--out", "cup"
    )
    assert markers_in(results) >= own("ann") | {"source of ann", "seed of the"} | hidden
    assert results.stat().st_mode & 0o077 == 0

    assert crawl(visitor_of(agon, results), page_paths(ids_of(results.glob("matches/*")))) == set()
    agon.run("site", "cup", "--out", "site", "--with-output")
    assert own("ann") <= markers_in(agon.folder / "site") <= own("ann") | own("bob") | own("cy")
    agon.run("site", "cup", "--out", "site", "--force")
    assert markers_in(agon.folder / "site") == set()

    agon.run("reports", "cup", "--out", "reports")
    for agent in ("ann", "bob", "cy"):
        (folder,) = (agon.folder / "reports").glob(f"*{agent}*")
        assert {f"output of {agent}"} <= markers_in(folder) <= own(agent)

    agon.run("publish", "cup", "--out", "copy")
    assert markers_in(agon.folder / "copy") == {"seed of the"}
    agon.run("verify", "copy")
    agon.run("publish", "cup", "--out", "whole", "--with-hidden-options")
    assert markers_in(agon.folder / "whole") == {"seed of the"} | hidden
    assert agon.json("verify", "whole")["replayed"] == 6


def test_an_unplayable_match_shows_no_error_of_the_referee(agon):
    name, *options = GAMES["duel"](agon)
    agents = [gambler(agon, "ann"), gambler(agon, "bob", bet=12)]
    done = agon.run("tournament", name, *agents, *options, "--games", 2, "--out", "cup", status=3)
    assert "answer of game" in done.stderr
    agon.run("site", "cup", "--out", "site")
    assert markers_in(agon.folder / "site") == set()
    assert crawl(visitor_of(agon, agon.folder / "cup"), page_paths([])) == set()


@pytest.mark.parametrize("game", ["duel", "floodit"])
def test_what_a_league_hands_out(agon, game):
    agon.run("league", "init", "cup", "--game", *GAMES[game](agon), "--seed", SEED)
    agon.run("league", "add", "cup", *field(agon)[:2])
    agon.run("league", "run", "cup", "--games", 2)
    agon.run("site", "cup", "--out", "site", "--with-output")
    assert own("ann") <= markers_in(agon.folder / "site")
    agon.run("league", "run", "cup", "--games", 52)  # The first set leaves the site.
    agon.run("site", "cup", "--out", "site", "--force")
    assert markers_in(agon.folder / "site") == set()
    matches = ids_of(agon.folder.glob("cup/logs/*/*"))[:4]
    assert crawl(visitor_of(agon, agon.folder / "cup"), page_paths(matches)) == set()


@EVERY_GAME
def test_what_each_role_of_a_contest_can_fetch(agon, game):
    name, *options = GAMES[game](agon)
    house = gambler(agon, "house")
    contest = Contest(agon, "--game", name, *options, "--seed", SEED, "--reference", house)
    contest.serve("-j", 2).set(sets_per_version=3)
    teams = {team: contest.team(team) for team in ("ann", "bob")}
    for team, client in teams.items():
        assert client.submit(gambler(agon, team, bet=1).read_bytes())["status"] == "accepted"
        client.wait_for_games(team, 1)
    contest.set(deadline=int(time.time()))
    contest.organiser.post("organiser/finals", format="round-robin", games=2)
    wait_for(lambda: contest.visitor.get("api/health")["resting"])
    finals = wait_for(lambda: ids_of(contest.folder.glob("finals/matches/*")))
    matches = ids_of(contest.folder.glob("logs/*/*"))
    routes = [route[4:] for route in contest.organiser.get("api/organiser/routes")]
    paths = {route.replace("#", number) for route in routes for number in "12"}
    paths |= {*page_paths(matches), *page_paths(finals, "finals/")}
    paths = [path for path in paths if "*" not in path and not path.startswith(" ")]
    if name == agon.folder / "gamble":
        paths.remove("starter.zip")  # Only the text of the referee's errors would be found.
        assert markers(contest.visitor.get("starter.zip")) <= {"a bug in"}

    for is_public in (False, True):
        contest.set(public_replays=is_public, finals_revealed=is_public)
        assert crawl(contest.visitor, paths) == set()
        assert crawl(contest.user(f"loner{is_public}"), paths) == set()
        for team, client in teams.items():
            assert crawl(client, paths) == own(team) | {f"source of {team}"}
        site = agon.folder / f"site-{is_public}"
        agon.run("site", "cup", "--out", site)
        assert markers_in(site) == set()
        assert any(site.glob("matches/*")) == is_public
        status, _ = visitor_of(agon, contest.folder).ask("GET", f"api/matches/{matches[0]}")
        assert status == (200 if is_public else 403)
    hidden = {"answer of game"} if name == agon.folder / "gamble" else set()
    assert crawl(contest.organiser, paths) >= own("ann") | own("bob") | hidden


def test_a_kit_has_nothing_of_an_event_in_the_games_folder(agon):
    name, *options = GAMES["duel"](agon)
    gambler(agon, "gamble/agents/random")
    agon.write("gamble/agents/ann.sh", gambler(agon, "ann").read_text())
    flags = [*options, "--games", 2, "--seed", SEED, "--out", "gamble/cup"]
    agon.run("tournament", name, "ann.sh", gambler(agon, "bob"), *flags)
    agon.run("kit", name, "--out", "kit.zip")
    assert markers((agon.folder / "kit.zip").read_bytes()) == {"a bug in"}


def test_the_back_button_shows_no_private_page_after_signing_out(agon, browser):
    contest = Contest(agon).serve("-j", 1)
    ann = contest.team("ann")
    version = ann.submit(gambler(agon, "ann", bet=6).read_bytes())["version"]
    ann.wait_for_games("ann")
    match = ann.get(f"api/agents/{version}")["matches"][0]["id"]
    ask = "return fetch(arguments[0], {method: 'POST', headers: {'X-Agon': 1}, body: arguments[1]})"
    browser.open(contest.address)
    browser.driver.execute_script(ask, "api/sign-in", json.dumps({"token": ann.token}))
    browser.open(f"{contest.address}matches/{match}.html")
    browser.wait_for_text(".seats", "ann")
    browser.open(contest.address + "rules.html")
    browser.driver.execute_script(ask, "api/sign-out", "{}")
    browser.driver.back()
    browser.wait_for_text("body", "Only the teams that played")
    assert all("403" in error for error in browser.errors())
