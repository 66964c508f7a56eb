"""A Saiblo logic. AIs are sent "go" in turn, and score the numbers that they send back.

Its replay has the body of each message from the judge, one a line.
"""

import json
import struct
import sys

heard = []


def receive():
    (length,) = struct.unpack(">I", sys.stdin.buffer.read(4))
    heard.append(sys.stdin.buffer.read(length))
    return json.loads(heard[-1])


def send(body, target=-1):
    data = body if target >= 0 else json.dumps(body).encode()
    sys.stdout.buffer.write(struct.pack(">Ii", len(data), target) + data)
    sys.stdout.buffer.flush()


start = receive()
scores = [0, 0]
send({"state": 0, "time": start["config"]["timeLimit"], "length": 100})
for seat in (0, 1):
    send(b"\xff seat %d\n" % seat, seat)
for turn in range(start["config"]["rounds"]):
    seat = turn % 2
    send({"state": turn + 1, "listen": [seat], "player": [seat], "content": ["go\n"]})
    answer = receive()
    if answer["player"] < 0:
        break
    scores[seat] += int(answer["content"])
    send({"watch": f"turn {turn}"})
send({"action": "request_end_state"})
receive()
with open(start["replay"], "wb") as replay:
    replay.write(b"\n".join(heard) + b"\n")
send({"state": -1, "end_info": json.dumps(dict(enumerate(scores)))})
sys.stdin.buffer.read()
