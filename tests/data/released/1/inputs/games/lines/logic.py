"""A logic for Saiblo's uniform protocol. It writes all that it is sent to a transcript."""

import json
import sys

heard = [sys.stdin.buffer.readline()]
for turn in range(2):
    content = {"0": {"turn": turn, "odds": 0.25}, "1": [turn, "two"]}
    print(json.dumps({"command": "request", "content": content}), flush=True)
    heard.append(sys.stdin.buffer.readline())
with open(json.loads(heard[0])["initdata"]["transcript"], "wb") as transcript:
    transcript.writelines(heard)
end = {"0": {"score": 1, "state": "OK"}, "1": {"score": 0.5, "state": "OK"}}
print(json.dumps({"command": "finish", "content": end}), flush=True)
