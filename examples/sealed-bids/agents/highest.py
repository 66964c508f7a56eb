"""Always bids its highest card."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "turn":
        action = max(message["observation"]["hand"])
        print(json.dumps({"turn": message["turn"], "action": action}), flush=True)
