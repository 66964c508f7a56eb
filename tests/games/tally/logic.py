"""A Saiblo logic for the tests. AIs are sent "go", and score the numbers that they send back.

Its replay is all that the judger told it. Like the contest's logic, it closes that file late.
"""

import json
import struct
import sys
import time
from typing import Any

heard: list[Any] = []


def receive() -> Any:
    (length,) = struct.unpack(">I", sys.stdin.buffer.read(4))
    heard.append(json.loads(sys.stdin.buffer.read(length)))
    return heard[-1]


def send(body: Any, target: int = -1) -> None:
    data = body if target >= 0 else json.dumps(body).encode()
    sys.stdout.buffer.write(struct.pack(">Ii", len(data), target) + data)
    sys.stdout.buffer.flush()


def prompt(state: int, seats: list[int]) -> None:
    send({"state": state, "listen": seats, "player": seats, "content": ["go\n"] * len(seats)})


def collect(count: int) -> bool:
    """False after a fault."""
    for _ in range(count):
        message = receive()
        if message["player"] < 0:
            return False
        if not message["content"].isdigit():
            end_states[message["player"]] = "IA"
            return False
        scores[message["player"]] += int(message["content"])
    return True


def play(plan: str) -> None:
    for state in range(1, 4):
        if plan == "together":
            prompt(state, seats)
            fine = collect(len(seats))
        elif plan == "several":
            prompt(state, [0])
            fine = collect(2)
        else:
            prompt(1 if plan == "shared" else state, [(state - 1) % len(seats)])
            fine = collect(1)
        time.sleep(start["config"]["nap"] if state == 1 else 0)
        send({"watch": f"round {state}"})
        if not fine and plan != "lenient":
            return


start = receive()
seats = list(range(start["player_num"]))
scores = [0] * len(seats)
end_states = ["OK"] * len(seats)
with open(start["replay"], "w") as replay:
    send({"state": 0, "time": start["config"]["timeLimit"], "length": 100})
    for seat in seats:
        send(b"\xff seat %d\n" % seat, seat)
    play(start["config"]["plan"])
    if start["config"]["plan"] == "ask":
        send({"action": "request_end_state"})
        receive()
    json.dump(heard, replay)
    over = {"state": -1, "end_info": json.dumps(dict(enumerate(scores)))}
    if "IA" in end_states or start["config"]["plan"] == "lenient":
        over["end_state"] = json.dumps(end_states)
    send(over)
    time.sleep(0.1)
time.sleep(60)
