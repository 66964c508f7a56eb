#!/usr/bin/env python3
import json, os, signal, subprocess, sys, time

def say(message):
    print(json.dumps(message), flush=True)

def spin(ms):
    until = time.process_time() + ms / 1000
    while time.process_time() < until:
        pass

start = json.loads(sys.stdin.readline())

say({"ready": True})
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "end":
        break
    turn, action, note = message["turn"], 0, None
    action = turn % 6
    say({"turn": turn, "action": action, "note": note})
