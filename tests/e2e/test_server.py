"""The HTTP side of agon serve."""

import contextlib
import gzip
import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import SHORT, logs_of, wait_for
from test_external import CONNECT_FOUR
from test_site import Server

FIRST = "/api/matches/r01-p0000-g0000"


def test_the_server_shows_nothing_else_and_limits_requests(agon):
    agon.run("tournament", *SHORT, "greedy", "random", "--games", 2, "--out", "r")
    log = logs_of(agon.folder / "r")[1].log
    log.symlink_to(shutil.move(log, agon.folder / "outside.jsonl"))
    server = Server(agon)
    assert server.address.startswith("http://127.0.0.1:")
    assert len(server.json("/api/matches/r01-p0000-g0000?from=18")["steps"]) == 3
    for path in [
        "tournament.json",
        "results.sqlite",
        "matches/r01-p0000-g0000.jsonl",
        "../outside.jsonl",
        "%2e%2e/outside.jsonl",
        "api/matches/../../outside",
        f"api/matches/{log.stem}",
        "api/agents/2",
        "api/agents/-1",
    ]:
        assert server.get("/" + path)[0] == 404, path
    assert server.get("/", headers={"Host": "rebound.example"})[0] == 403
    assert server.get("/", headers={"Host": f"LOCALHOST:{server.port}"})[0] == 200
    for request in [
        b"hello\r\n\r\n",
        b"GET / HTTP/1.1\r\n\r\n",
        b"GET / HTTP/9\r\nHost: localhost\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost localhost\r\n\r\n" + b"x" * 5000,
        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: many\r\n\r\n",
    ]:
        with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
            connection.sendall(request)
            assert connection.recv(100).startswith(b"HTTP/1.1 400 "), request
    assert server.get("/", headers={"Padding": "x" * 9000})[0] == 431
    assert server.get("/", "POST", headers={"Content-Length": "5000"})[0] == 413
    assert server.get("/", "POST")[0] == 405
    with contextlib.ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60))
            for _ in range(600)
        ]
        assert server.get("/")[0] == 200
        assert idle[0].recv(1) == b""


def test_answers_are_compressed_and_can_be_kept(agon):
    agon.run("tournament", *SHORT, "greedy", "random", "--games", 2, "--out", "r")
    server = Server(agon, "--with-output")
    for path in [FIRST, "/matches/r01-p0000-g0000.html", "/api/standings", "/agon.js", "/"]:
        plain, body = server.ask(path, headers={"Accept-Encoding": "gzip;q=0"})
        packed, packed_body = server.ask(path, headers={"Accept-Encoding": "br, gzip"})
        assert packed.headers["Content-Encoding"] == "gzip"
        assert gzip.decompress(packed_body) == body
        assert "no-store" not in packed.headers["Cache-Control"]
        again, nothing = server.ask(path, headers={"If-None-Match": plain.headers["ETag"]})
        assert (again.status, nothing) == (304, b"")
    known = {"If-None-Match": server.ask(FIRST)[0].headers["ETag"]}
    log = logs_of(agon.folder / "r")[0].log
    log.write_text(log.read_text().replace('"type":"move",', '"type":"move","note":"new",', 1))
    assert server.json(FIRST, headers=known)["steps"][0]["plays"][0]["note"] == "new"


def test_a_slow_replay_is_made_once_and_holds_up_nothing(agon):
    """The referee notes each start, and the next one waits for as long as the gate exists."""
    starts, gate = agon.folder / "starts", agon.folder / "gate"
    shutil.copytree(CONNECT_FOUR, agon.folder / "game")
    referee = agon.folder / "game/referee.py"
    referee.write_text(
        f"""import os, time
is_held = os.path.exists({str(gate)!r}) and not os.path.exists({str(starts)!r})
with open({str(starts)!r}, "a") as file:
    file.write(".")
while is_held and os.path.exists({str(gate)!r}):
    time.sleep(0.01)
"""
        + referee.read_text()
    )
    agon.run("tournament", "./game", "random", "tactical", "--games", 2, "--out", "r")
    server = Server(agon, "--game", "game")
    starts.unlink()
    gate.touch()
    with ThreadPoolExecutor(30) as clients:
        slow = [clients.submit(server.get, FIRST) for _ in range(30)]
        wait_for(starts.exists)
        for path in ["/api/standings", "/", "/api/matches", "/api/matches/r01-p0000-g0001"]:
            assert server.get(path)[0] == 200
        assert not any(each.done() for each in slow)
        gate.unlink()
        assert {each.result() for each in slow} == {(200, server.get(FIRST)[1])}
    assert starts.read_text() == ".."


@pytest.mark.long
def test_an_overlong_match_spoils_only_its_own_page(agon):
    agon.run("tournament", *SHORT, "greedy", "random", "--games", 2, "--out", "r")
    log = logs_of(agon.folder / "r")[0].log
    note = "x" * (11 << 20)
    log.write_text(log.read_text().replace('"type":"move",', f'"type":"move","note":"{note}",'))
    assert (
        f"{log.stem} has no replay: this match is too long"
        in agon.run("site", "r", "--out", "site").stderr
    )
    pages = [page.read_text() for page in sorted(agon.folder.glob("site/matches/*"))]
    assert ["too long for a page" in page for page in pages] == [True, False]
    assert (agon.folder / "site/index.html").exists()
