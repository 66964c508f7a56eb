"""Botzone's judges and bots, with a judge of our own."""

import json
import shutil

import pytest
from platforms import BOTZONE, check_an_event_elsewhere, play

MARKER = ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<"

# Each reports its process id, and plays the cells (0, 0), (0, 1), (0, 2) and (1, 0).
JSON_BOT = """
import json, os, sys
given = json.load(sys.stdin)
turn = int(given.get("data", "0"))
assert len(given["requests"]) == len(given["responses"]) + 1 == turn + 1
cell = {"x": turn // 3, "y": turn % 3}
print(json.dumps({"response": cell, "data": str(turn + 1), "debug": str(os.getpid())}))
"""
SIMPLE_BOT = """
import os
history = [input() for _ in range(2 * int(input()) - 1)]
turn = int(input() or 0)
print(turn // 3, turn % 3)
print(os.getpid())
print(turn + 1)
"""
LONG_JSON_BOT = f"""
import json, os
assert json.loads(input())["requests"] == [{{"x": -1, "y": -1}}]
for turn in range(4):
    print(json.dumps({{"response": {{"x": turn // 3, "y": turn % 3}}, "debug": str(os.getpid())}}))
    print("\\n{MARKER}")
    assert json.loads(input()).keys() == {{"x", "y"}}
"""
LONG_SIMPLE_BOT = f"""
import os
assert input() == "1"
for turn in range(4):
    x, y = input().split()
    print(turn // 3, turn % 3)
    print(os.getpid())
    print("{MARKER}")
"""


@pytest.mark.parametrize(
    ("source", "processes"),
    [(JSON_BOT, 4), (SIMPLE_BOT, 4), (LONG_JSON_BOT, 1), (LONG_SIMPLE_BOT, 1)],
    ids=["json", "simple", "long-json", "long-simple"],
)
def test_each_form_of_bot(agon, source, processes):
    match = agon.match(agon.write("bot.py", source), "last", game=BOTZONE)
    assert len(set(match.notes())) == processes
    assert [move["action"] for move in match.moves[-2:]] == [{"x": 1, "y": 0}, {"x": 1, "y": 2}]


def test_the_form_can_be_stated(agon):
    agon.write("bot/main.py", "# 'requests' suggests JSON.\n" + SIMPLE_BOT)
    assert "JSON form" in play(agon, BOTZONE, "bot", "last").output()
    agon.write("bot/agent.toml", 'protocol = "botzone-simple"')
    match = play(agon, BOTZONE, "bot", "last")
    assert (match.verdicts, match.output()) == (["ok", "ok"], "")


@pytest.mark.parametrize(
    ("source", "verdict", "shown"),
    [
        ("print(7, 7)", "illegal", "INVALID_MOVE"),
        ("1 / 0", "crash", "RE"),
        ("while True: pass", "timeout", "TLE"),
    ],
)
def test_the_judge_hears_of_faults(agon, source, verdict, shown):
    bad = agon.write("bad.sh", f"exec python3 -c '{source}'")
    match = agon.match(
        bad, "first", "--move-ms", 100 if verdict == "timeout" else 2000, game=BOTZONE
    )
    assert [(each["verdict"], each["score"]) for each in match.seats] == [(verdict, 0), ("ok", 2)]
    assert json.loads(match.of_type("exchange")[-1]["text"])["frame"] == {"display": {"err": shown}}


def test_a_language_multiplies_each_turns_limit(agon):
    limits = """json.dumps([given["time_limit"], given["memory_limit"]])"""
    bot = agon.write("bot.py", JSON_BOT.replace("str(os.getpid())", limits))
    notes = [move["note"] for move in play(agon, BOTZONE, bot, "last").moves if move["seat"] == 0]
    assert notes[:2] == ["[12, 256]", "[6, 256]"]
    slow = agon.write("slow.py", "import time\ntime.sleep(0.2)\n" + JSON_BOT)
    assert play(agon, BOTZONE, slow, "last", "--move-ms", 150).verdicts == ["ok", "ok"]


def test_the_first_error_is_shown_when_no_form_works(agon):
    bot = agon.write("bot.py", "import json\njson.loads(input())['requests'][5]")
    detail = play(agon, BOTZONE, bot, "last").detail
    assert "IndexError" in detail
    assert "TypeError" not in detail


def one_round(agon, display, scores):
    """A game in which both seats answer once."""
    judge = f"""
import json
if json.loads(input())["log"]:
    scores = dict(enumerate({scores}))
    print(json.dumps({{"command": "finish", "content": scores, "display": {display}}}))
else:
    print(json.dumps({{"command": "request", "content": dict.fromkeys("01", {{"x": 1, "y": 2}})}}))
"""
    agon.write("game/judge.py3", judge)
    return agon.write("game/game.toml", 'protocol = "botzone"').parent


@pytest.mark.parametrize(
    ("display", "scores", "verdicts"),
    [
        ({"err": {"0": "OVERFLOW"}}, [0, 2], "ok ok"),
        ({"err": "PLAYER 2 KILL"}, [0, 2], "ok ok"),
        ({"error": "INVALID MOVE"}, [2, 0], "ok illegal"),
        ({"loseReason": ["INVALID_INPUT_VERDICT_OK", None]}, [0, 2], "illegal ok"),
        ({"err": {"0": "NO_ROUTE", "1": "BAD_SEQ"}}, [1, 1], "illegal illegal"),
    ],
)
def test_only_a_bad_move_is_illegal(agon, display, scores, verdicts):
    bot = agon.write("bot.sh", "echo 1 2")
    assert play(agon, one_round(agon, display, scores), bot, bot).verdicts == verdicts.split()


def test_values_are_not_dropped_from_a_simple_answer(agon):
    bot = agon.write("bot.sh", "echo 1 2 3 4")
    assert '"simple" under [platform]' in play(agon, one_round(agon, {}, [1, 1]), bot, bot).detail


def test_a_python_zip_starts_with_its_dunder_main(agon):
    agon.write("bot/main.py", "raise SystemExit('a library')")
    agon.write("bot/__main__.py", JSON_BOT)
    assert play(agon, BOTZONE, "./bot", "last").verdicts == ["ok", "ok"]


def test_a_bot_has_the_names_of_botzones_older_python(agon):
    old = "import collections, numpy, time\n"
    old += "numpy.int, numpy.bool8, time.clock(), collections.Iterable"
    assert play(agon, BOTZONE, agon.write("bot.py", old + JSON_BOT), "last").verdicts == ["ok"] * 2


JAVA_BOT = """import java.util.*;
import org.json.simple.*;
public class Main {
  public static void main(String[] arguments) {
    Map<String, List> given = (Map) JSONValue.parse(new Scanner(System.in).nextLine());
    int turn = given.get("responses").size();
    System.out.println(JSONValue.toJSONString(Map.of("response",
      Map.of("x", turn / 3, "y", turn % 3), "debug", given.get("requests").size())));
  }
}"""
CSHARP_BOT = """using Newtonsoft.Json;
class Input { public object[] requests = null; public int time_limit = 0; }
class Bot {
  static void Main() {
    int turn = JsonConvert.DeserializeObject<Input>(Console.ReadLine()).requests.Length - 1;
    var response = new { x = turn / 3, y = turn % 3 };
    Console.WriteLine(JsonConvert.SerializeObject(new { response }));
  }
}"""


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("bot.java", JAVA_BOT, marks=pytest.mark.platforms, id="java"),
        pytest.param("bot.cs", CSHARP_BOT, marks=pytest.mark.toolchains, id="csharp"),
    ],
)
def test_bots_have_botzones_json_libraries(agon, toolchains, name, source):
    match = play(agon, BOTZONE, agon.write(name, source), "last")
    assert match.verdicts == ["ok", "ok"], match.detail


def test_a_judge_that_keeps_running_with_its_own_initdata(agon):
    agon.write("game/game.toml", 'protocol = "botzone"\nseats = 1\n[options]\nWidth = 4')
    judge = f"""
import json
given = json.loads(input())
print(json.dumps({{"command": "request", "content": {{"0": str(given["initdata"]["Width"])}}}}))
print("{MARKER}")
score = int(json.loads(input())["0"]["response"])
print(json.dumps({{"command": "finish", "content": {{"0": score}}}}))
"""
    agon.write("game/judge.py", judge)
    bot = agon.write("bot.py", "input(); print(input() * 2)")
    assert agon.match(bot, "-o", "width=7", game="./game").seats[0]["score"] == 77
    agon.write("game/judge.py", "print('hello')")
    assert "hello" in agon.run("match", "./game", bot, status=3).stderr


def test_a_tournament_needs_no_judge_afterwards(agon):
    shutil.copytree(BOTZONE, agon.folder / "grid")
    check_an_event_elsewhere(agon, "./grid", "first", "last")


@pytest.mark.platforms
def test_a_cpp_bot_with_jsoncpp(agon):
    source = """#include <iostream>
#include "jsoncpp/json.h"
#ifdef _BOTZONE_ONLINE
int main() {
  Json::Value given, answer;
  std::string line;
  std::getline(std::cin, line);
  Json::Reader().parse(line, given);
  const int turn = given["requests"].size() - 1;
  if (given["requests"][std::size_t(turn)].isArray()) return 1;  // Botzone takes such an index.
  answer["response"]["x"] = turn / 3;
  answer["response"]["y"] = turn % 3;
  std::cout << Json::FastWriter().write(answer);
}
#endif"""
    assert play(agon, BOTZONE, agon.write("bot.cpp17", source), "last").verdicts == ["ok", "ok"]
