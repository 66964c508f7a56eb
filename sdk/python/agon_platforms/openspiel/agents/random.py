"""Plays any legal move."""

import json
import random
import sys

generator = random.Random(json.loads(sys.stdin.readline())["agent_seed"])
print('{"ready":true}', flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        action = generator.choice(message["observation"]["legal"])
        print(json.dumps({"turn": message["turn"], "action": action}), flush=True)
