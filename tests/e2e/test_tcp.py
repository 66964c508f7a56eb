"""TCP seats, on loopback."""

import contextlib
import json
import re
import socket
import subprocess
import time

import pytest
from harness import Match


class Table:
    """A judge that waits for a tcp agent in seat 0."""

    def __init__(self, agon, *flags, opponent="greedy"):
        self.log = agon.folder / "tcp.jsonl"
        self.judge = agon.start(
            "match", "elimination", "tcp", opponent, "--seed", 1, "--log", self.log, *flags
        )
        self.address, self.token = self.next_invitation()

    def next_invitation(self):
        return re.search(r"--connect (\S+) --token (\S+)", self.judge.stderr.readline()).groups()

    def call(self, says=b""):
        host, port = self.address.split(":")
        caller = socket.create_connection((host, int(port)), 30)
        caller.sendall(says)
        return caller

    def sit_down(self):
        """A connection that has the seat and has been asked for its first move."""
        caller = self.call(json.dumps({"token": self.token}).encode() + b'\r\n{"ready":true}\n')
        lines = caller.makefile()
        assert [json.loads(lines.readline())["type"] for _ in range(2)] == ["start", "turn"]
        lines.close()
        return caller

    def result(self):
        assert self.judge.wait(60) == 0
        return Match(self.log)


def connect(agon, address, token):
    command = [agon.reference("greedy"), "--connect", address, "--token", token]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def test_two_sdk_agents_play_the_same_game_as_over_pipes(agon):
    table = Table(agon, opponent="tcp")
    assert table.address.startswith("127.0.0.1:")
    second = table.next_invitation()
    assert second[1] != table.token
    agents = [connect(agon, *second), connect(agon, table.address, table.token)]
    match = table.result()
    assert [agent.wait(30) for agent in agents] == [0, 0]
    assert [seat["score"] for seat in match.seats] == [15018, 14423]
    assert all(agent["remote"] and not agent["sandboxed"] for agent in match.header["agents"])
    assert table.token not in table.log.read_text()


def test_strangers_neither_take_nor_block_the_seat(agon):
    table = Table(agon)
    for greeting in [
        b'{"token":"guess"}\n',
        b'{"token":7}\n',
        b"GET / HTTP/1.0\r\n\r\n",
        b"x" * 10000,
    ]:
        with table.call(greeting) as stranger, contextlib.suppress(ConnectionResetError):
            assert stranger.recv(100) == b""
    impostor = connect(agon, table.address, "guess")
    assert "token" in impostor.communicate(timeout=30)[1]
    assert impostor.returncode == 2

    with contextlib.ExitStack() as idle:
        for number in range(300):
            idle.enter_context(table.call(b'{"token":"' if number % 2 else b""))
        idle.enter_context(table.call()).shutdown(socket.SHUT_WR)
        assert connect(agon, table.address, table.token).wait(60) == 0
    assert table.result().verdicts == ["ok", "ok"]


def test_a_disconnect_is_a_crash(agon):
    table = Table(agon)
    table.sit_down().close()
    match = table.result()
    assert match.verdicts == ["crash", "ok"]
    assert match.detail == "Disconnected on turn 0."


@pytest.mark.parametrize(("flags", "verdict"), [([], "timeout"), (["--no-clock"], "ok")])
def test_a_pause_in_a_debugger_needs_no_clock(agon, flags, verdict):
    table = Table(agon, "--move-ms", 100, "-o", "rounds=1", *flags)
    with table.sit_down() as caller, contextlib.suppress(ConnectionError):
        time.sleep(2)
        caller.sendall(b'{"turn":0,"action":0}\n')
    assert table.result().verdicts == [verdict, "ok"]


def test_nobody_comes(agon):
    match = Table(agon, "--connect-ms", 200).result()
    assert match.verdicts == ["timeout", "ok"]
    assert "Did not connect" in match.detail


def test_a_port_that_is_taken(agon):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        seat = f"tcp:{taken.getsockname()[1]}"
        assert "Choose another" in agon.refuses("match", "elimination", seat, "random")
