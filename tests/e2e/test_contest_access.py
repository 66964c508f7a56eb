"""Nobody gets into a contest where they do not belong."""

import io
import json
import re
import shutil
import socket
import ssl
import subprocess
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from contests import GAME, Client, Contest, coin
from harness import PATH, ROOT, wait_for

ALL = {"visitor", "loner", "rival", "member", "token", "organiser"}
SIGNED_IN = ALL - {"visitor"}
TEAMS = {"rival", "member", "token"}
OWNERS = {"member", "token"}

# Who gets past the door of each route that is not for organisers alone.
ADMITTED = {
    **dict.fromkeys(["GET ", "GET index.html", "GET agon.js", "GET agon.css", "GET game.js"], ALL),
    **dict.fromkeys(["GET matches.html", "GET agents/#.html", "GET rules.html"], ALL),
    **dict.fromkeys(["GET markdown.js", "GET standings.html", "GET events.html"], ALL),
    **dict.fromkeys(["GET api/session", "GET seasons/*"], ALL),
    "GET kit.zip": SIGNED_IN,
    "GET api/me/matches": TEAMS,
    **dict.fromkeys(["GET starter.zip", "GET metrics", "GET team.html", "GET api/me"], ALL),
    **dict.fromkeys(["GET api/standings", "GET api/ladder", "GET api/matches"], ALL),
    **dict.fromkeys(["GET api/agents/#", "GET api/rules", "GET api/health"], ALL),
    **dict.fromkeys(["POST api/sign-in", "POST api/sign-out"], ALL),
    "POST api/sign-up": set(),
    **dict.fromkeys(["GET finals/*", "GET pictures/*"], frozenset()),
    "GET events/*": {"organiser"},
    **dict.fromkeys(["GET matches/*", "GET api/matches/*"], OWNERS | {"organiser"}),
    **dict.fromkeys(
        ["GET api/submissions/#", "GET api/submissions/#/source"], OWNERS | {"organiser"}
    ),
    **dict.fromkeys(
        ["POST api/password", "POST api/teams", "POST api/teams/join"], SIGNED_IN - {"token"}
    ),
    **dict.fromkeys(["POST api/teams/key", "POST api/submissions"], TEAMS),
    **dict.fromkeys(["POST api/challenges", "POST api/comparisons"], TEAMS),
    "POST api/token": SIGNED_IN,
    "POST api/versions/#/activate": OWNERS,
}


@pytest.fixture
def contest(agon):
    return Contest(agon).serve("-j", 1)


def test_every_route_as_every_role(contest):
    token, member, rival = contest.team("ann"), contest.user("member"), contest.user("rival")
    member.post("teams/join", key=token.post("teams/key")["key"])
    rival.post("teams", name="bob")
    submission = token.submit(coin("ann"))
    token.wait_for_games("ann")
    rival.submit(coin("bob"))
    contest.rule("events", name="sprint", games=2)
    contest.finished("sprint")
    contest.pause()
    matches = token.get(f"api/agents/{submission['version']}")["matches"]
    match = next(each["id"] for each in matches if "bob" not in json.dumps(each))
    roles = {"visitor": contest.visitor, "loner": contest.user("loner"), "rival": rival}
    roles |= {"member": member, "token": token, "organiser": contest.organiser}
    routes = contest.organiser.get("api/organiser/routes")
    assert {route for route in routes if "organiser" not in route} == set(ADMITTED)
    # These two end the caller's session or token, so they go last.
    routes.sort(key=lambda route: {"POST api/token": 1, "POST api/sign-out": 2}.get(route, 0))
    for route in routes:
        method, pattern = route.split(" ")
        number = submission["version" if re.search("versions|agents", route) else "id"]
        rests = {"matches/*": f"{match}.jsonl", "api/matches/*": match}
        rest = (rests | {"events/*": "sprint/", "seasons/*": "1/"}).get(pattern, "index.html")
        path = pattern.replace("#", str(number)).replace("*", rest)
        for role, client in roles.items():
            status, body = client.ask(method, path, {} if method == "POST" else None)
            is_admitted = role in ADMITTED.get(route, {"organiser"})
            is_missing = route == "POST api/organiser/submissions/#/check" and role == "organiser"
            assert (status not in (303, 401, 403, 404) or is_missing) == is_admitted, (route, role)
            assert status < 500
            if role not in OWNERS | {"organiser"}:
                assert not re.search(b"(secret|idea) of ann|RANDOM", body), (route, role)
            if (
                method == "POST"
                and is_admitted
                and not re.search("submissions$|roster|game", route)
            ):
                assert client.ask(method, path, {"unheard_of": 1})[0] in (400, 401), (route, role)
            if route == "POST api/token" and client.token:
                client.headers["Authorization"] = f"Bearer {json.loads(body)['token']}"
    assert Client(contest, token.token).ask("GET", "api/me")[0] == 401


def test_a_replay_has_only_the_readers_own_output(contest):
    ann, bob = contest.team("ann"), contest.team("bob")
    ann.submit(coin("ann"))
    bob.submit(coin("bob"))
    number = ann.post("challenges", opponent="bob", status=202)["id"]
    path = f"matches/s{number:07}-g0.jsonl"
    wait_for(lambda: ann.ask("GET", path)[0] == 200)
    assert contest.visitor.ask("GET", path)[0] == 403
    contest.set(public_replays=True)
    for reader, names in [
        (ann, {b"ann"}),
        (bob, {b"bob"}),
        (contest.visitor, set()),
        (contest.organiser, {b"ann", b"bob"}),
    ]:
        for form in (path, "api/" + path.removesuffix(".jsonl")):
            assert (
                set(re.findall(rb"(?:secret|idea) of (\w+)", reader.ask("GET", form)[1])) == names
            )


def test_a_match_is_withheld_until_its_whole_set_is_played(agon):
    """The slow version needs half a minute for its game, and the quick one has the same seed."""
    agon.write("slow.sh", coin("slow").replace(b"  :\n", b"  sleep 30\n"))
    flags = ["--reference", "random", "--reference", "./slow.sh", "--move-ms", 60000]
    contest = Contest(agon, "--game", "floodit", *flags).serve("-j", 2)
    contest.set(public_replays=True)
    (log,) = wait_for(lambda: list(contest.folder.glob("matches/s0000001-*")))
    for client in (contest.visitor, contest.organiser):
        assert client.ask("GET", f"matches/{log.name}")[0] == 404
        assert client.get("api/matches")["matches"] == []


def test_passwords_sessions_and_requests_from_other_sites(agon, contest):
    ann = contest.user("ann")
    assert re.search("HttpOnly; SameSite=Lax", ann.answer_headers["Set-Cookie"])
    token = ann.post("token")["token"]
    stored = b"".join(path.read_bytes() for path in contest.folder.glob("ladder.sqlite*"))
    secrets = [
        "ann's password",
        token,
        ann.headers["Cookie"].split("=")[1],
        contest.secrets["password"],
    ]
    assert not any(secret.encode() in stored for secret in secrets)
    assert b"$argon2id$" in stored
    assert ann.ask("POST", "api/teams", {"name": "x"}, **{"X-Agon": ""})[0] == 403
    Client(contest).post("sign-up", login="eve", password="long enough", status=403)

    elsewhere = Client(contest)
    elsewhere.post("sign-in", login="ANN", password="ann's password")
    ann.post("password", old="ann's password", password="a better one")
    assert (ann.get("api/me")["login"], elsewhere.get("api/me")["signed_in"]) == ("ann", False)
    assert Client(contest, token).ask("GET", "api/me")[0] == 401
    token = ann.post("token")["token"]
    contest.sql("UPDATE tokens SET expires = expires - 7 * 86400 WHERE kind = 'session'")
    assert not ann.get("api/me")["signed_in"]

    invitation = agon.json("contest", "reset-password", contest.folder, "ann")["invitation"]
    assert Client(contest, token).ask("GET", "api/me")[0] == 401
    ann.post("sign-up", invitation=invitation, password="short", status=400)
    ann.post("sign-up", invitation=invitation, password="the third one")
    ann.post("sign-up", invitation=invitation, password="the fourth one", status=403)
    for _ in range(10):
        elsewhere.post("sign-in", login="ann", password="a guess", status=401)
    elsewhere.post("sign-in", login="ann", password="the third one", status=429)


def test_slow_and_huge_requests_keep_nobody_out(contest):
    ann, place = contest.team("ann"), urlsplit(contest.address)
    start = "POST /api/submissions?filename=a.zip HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    with ExitStack() as stack:

        def begin(text):
            link = stack.enter_context(socket.create_connection((place.hostname, place.port), 30))
            link.sendall(text.encode())
            return link

        assert b" 401 " in begin(start + "Content-Length: 40000000\r\n\r\n").recv(100)
        upload = f"{start}Authorization: Bearer {ann.token}\r\nContent-Length: 40000000\r\n"
        answers = [begin(upload + "Expect: 100-continue\r\n\r\n").recv(12) for _ in range(5)]
        assert [answer[-3:] for answer in answers] == [b"100"] * 4 + [b"429"]
        for _ in range(600):
            begin(start)
        assert contest.team("bob").submit(coin("bob") + b"#" * 9000)["status"] == "accepted"
    wait_for(lambda: not any(contest.folder.glob("incoming/*")))


def test_a_flood_from_others_does_not_stop_a_sign_in(agon):
    contest = Contest(agon).serve("-j", 1, "--behind-proxy")
    contest.set(paused=True)
    login = {"login": "organiser", "password": contest.secrets["password"]}

    def ask(method, path, body=None, address="127.0.0.2"):
        return Client(contest).ask(method, path, body, **{"X-Real-IP": address})[0]

    for _ in range(300):  # Uses up the address's attempts, with no password to hash.
        ask("POST", "api/sign-up", {})
    assert {ask("POST", "api/sign-in", login | {"password": "x"}) for _ in range(250)} == {429}
    with ThreadPoolExecutor(150) as pool:
        kits = [pool.submit(ask, "GET", "starter.zip?lang=cpp") for _ in range(300)]
        assert ask("POST", "api/sign-in", login, address="127.0.0.3") == 200
    assert {kit.result() for kit in kits} == {200}


def test_agents_and_builds_cannot_see_the_contest(anyone):
    contest = Contest(anyone).serve("-j", 1)
    look = f"ls {contest.folder} || echo nothing there".encode()
    ann = contest.team("ann")
    assert "nothing there" in ann.submit(coin("x").replace(b"  :\n", b"(%s) >&2\n" % look))["log"]
    project = io.BytesIO()
    with zipfile.ZipFile(project, "w") as archive:
        archive.writestr("agent.toml", b'run = "./bot"\nbuild = "%s; false"' % look)
    assert "nothing there\n" in ann.submit(project.getvalue(), "bot.zip")["detail"] + "\n"
    assert contest.folder.stat().st_mode & 0o077 == 0
    assert "agents would see" in anyone.refuses(
        "contest", "init", "open/cup", *GAME, "--mount", anyone.folder
    )


def test_behind_nginx_as_the_manual_has_it(agon):
    nginx = shutil.which("nginx", path=f"/usr/sbin:{PATH}")
    contest = Contest(agon).serve("-j", 1, "--behind-proxy")
    home = agon.folder
    subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", home / "key.pem", "-out", home / "cert.pem"]
    subprocess.run(
        ["openssl", "req", "-x509", "-nodes", *subject, *files], check=True, capture_output=True
    )
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/contest.md").read_text(), re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
        "/etc/ssl/contest/", f"{home}/"
    )
    site = site.replace("http://127.0.0.1:8080", contest.address.rstrip("/"))
    temporary = "".join(
        f"{kind}_temp_path {home}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    agon.write(
        "nginx.conf",
        f"daemon off; master_process off; pid {home}/pid; events {{}} "
        f"http {{ access_log off; {temporary} {site} }}",
    )
    agon.started.append(subprocess.Popen([nginx, "-e", "stderr", "-c", home / "nginx.conf"]))
    wait_for((home / "pid").exists)
    address = f"https://127.0.0.1:{port}"
    bot = agon.write("bot.sh", coin("ann") + b"#" * 3_000_000)
    token = contest.team("ann").token
    submitted = agon.json(
        "submit", bot, "--to", address, "--token", token, env={"CURL_CA_BUNDLE": "cert.pem"}
    )
    assert submitted["status"] == "accepted"
    request = urllib.request.Request(
        f"{address}/api/sign-in", json.dumps({"token": token}).encode(), {"X-Agon": "1"}
    )
    with urllib.request.urlopen(
        request, context=ssl.create_default_context(cafile=home / "cert.pem"), timeout=30
    ) as answer:
        assert answer.headers["Set-Cookie"].endswith("; Secure")
