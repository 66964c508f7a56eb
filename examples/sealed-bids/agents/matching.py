"""Bids the card whose place in its hand is the prize's place among those left."""

import json
import sys
from typing import Any


def choose(seen: dict[str, Any]) -> int:
    return int(seen["hand"][sum(later < seen["prize"] for later in seen["later"])])


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "turn":
        action = choose(message["observation"])
        print(json.dumps({"turn": message["turn"], "action": action}), flush=True)
