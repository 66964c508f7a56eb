"""Bids any card."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        random.seed(message["agent_seed"])
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "turn":
        action = random.choice(message["observation"]["hand"])
        print(json.dumps({"turn": message["turn"], "action": action}), flush=True)
