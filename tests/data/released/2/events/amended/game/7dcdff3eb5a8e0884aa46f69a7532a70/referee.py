"""Each round, every seat bids 1 to 3, and scores the pot times its bid. It needs no SDK."""

import json
import sys


def state():
    seen = {"round": played, "pot": options["Pot"], "last": last, "sign": "½"}
    asked = active if played < options["rounds"] and len(active) > 1 else []
    ask = [{"seat": seat, "observation": seen} for seat in asked]
    return {"protocol": 1, "ask": ask, "scores": scores, "public": [0] if "0" in last else []}


for line in sys.stdin.buffer:
    question = json.loads(line)
    if question["type"] == "start":
        options, played, last = question["options"], 0, {}
        active, scores = list(range(question["seats"])), [0] * question["seats"]
        answer = state()
    elif question["type"] == "check":
        answer = {"ok": question["action"] in (1, 2, 3), "reason": "bid 1, 2 or 3"}
    elif question["type"] == "play":
        last = {str(move["seat"]): move["action"] for move in question["moves"] if "action" in move}
        for move in question["moves"]:
            if "forfeit" in move:
                active.remove(move["seat"])
            else:
                scores[move["seat"]] += options["Pot"] * move["action"]
        played += bool(last)
        answer = state()
    elif question["type"] == "show":
        answer = {"frame": {"scores": scores}, "text": f"round {played}"}
    else:
        answer = {}
    if options["transcript"]:
        with open(options["transcript"], "ab") as transcript:
            transcript.write(line)
    print(json.dumps(answer), flush=True)
