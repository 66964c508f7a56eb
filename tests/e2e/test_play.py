"""play() in Python and C++, and the replay in a notebook."""

import subprocess

import pytest
from harness import Match, compile_cpp, needs_sdk, wait_for
from test_docs import blocks

pytestmark = needs_sdk


@pytest.fixture
def sdk():
    import agon

    return agon


def greedy(env):
    return env.rewards().argmax()


def any_move(env, turn):
    turn.note, turn.numbers["choices"] = "any", len(env.moves())
    return turn.rng.choice(env.moves())


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("elimination", 2, {"rounds": 5, "ending": "saiblo"}),
        ("floodit", 1, {"board": "0011012222221111"}),
        ("tetris", 1, {"pieces": 9}),
        ("blackjack", 1, {"hands": 20}),
    ],
)
def test_its_log_is_an_ordinary_one(agon, sdk, game, seats, options):
    log = agon.folder / "played.jsonl"
    match = sdk.play(game, [any_move] * seats, seed=4, log=log, **options)
    assert agon.json("replay", log, "--verify") == match.result == sdk.Match.read(log).result
    assert (match.moves[0]["note"], list(match.moves[0]["numbers"])) == ("any", ["choices"])
    assert len(sdk.transitions(log)) == len(match.moves)
    assert sdk.play(game, [any_move] * seats, seed=4, **options).scores == match.scores


def test_it_plays_the_judges_game(agon, sdk):
    judged = agon.match("greedy", "greedy", "--seed", 9)
    played = sdk.play("elimination", {"a": greedy, "b": greedy}, seed=9, rounds=3)
    assert [move["action"] for move in played.moves] == [move["action"] for move in judged.moves]
    assert played.ranks == [seat["rank"] for seat in judged.seats]


def test_an_agent_cannot_see_the_next_card(sdk):
    def peek(env):
        return int(env.copy().step(1)[1] >= 0)

    moves = sdk.play("blackjack", peek, seed=1, hands=300, naturals=False).moves
    assert any(move["action"] == 1 and move["reward"] < 0 for move in moves)


def test_an_illegal_action_forfeits_and_an_exception_passes(agon, sdk):
    log = agon.folder / "played.jsonl"
    match = sdk.play("elimination", [greedy, lambda env: -1], log=log)
    assert (match.ranks, Match(log).verdicts) == ([1, 2], ["ok", "illegal"])
    agon.run("replay", log, "--verify")
    with pytest.raises(ValueError, match="set `force`"):
        sdk.play("elimination", [greedy, greedy], log=log)
    with pytest.raises(ZeroDivisionError):
        sdk.play("elimination", [greedy, lambda env: 1 // 0], log=log, force=True)
    assert agon.json("replay", log)["cut_off"]


def test_mistakes_are_named(sdk):
    with pytest.raises(ValueError, match="the number of agents"):
        sdk.play("elimination", greedy)
    with pytest.raises(TypeError, match="an agent is a function"):
        sdk.play("elimination", [greedy, "random"])
    with pytest.raises(ValueError, match="size"):
        sdk.play("elimination", [greedy, greedy], sise=5)


def test_a_notebook_shows_the_replay(agon, sdk, browser):
    match = sdk.play("elimination", {'<b>"ann': greedy, "bob": greedy}, seed=1, rounds=1, size=6)
    browser.driver.get(
        agon.write(
            "notebook.html", f"<!doctype html><meta charset=utf-8>{match._repr_html_()}"
        ).as_uri()
    )
    browser.driver.switch_to.frame(0)
    try:
        wait_for(lambda: '<b>"ann' in browser.text(".seats"))
        browser.click("#play")
        wait_for(lambda: browser.text(".outcome"))
    finally:
        browser.driver.switch_to.default_content()
    assert browser.errors() == []


@pytest.mark.thorough
def test_the_manuals_cpp_example(agon):
    (source,) = (block for block in blocks("docs/sdk.md", "cpp") if "play.hpp" in block)
    program = compile_cpp(agon.write("example.cpp", source), agon.folder / "example")
    printed = subprocess.check_output([program], cwd=agon.folder, text=True)
    assert printed == source.split("// Prints: ")[1]
    assert agon.json("replay", "last.jsonl", "--verify")["seats"][0]["agent"] == "greedy"


def test_the_manuals_python_example(agon, monkeypatch):
    monkeypatch.chdir(agon.folder)
    names = {}
    exec(blocks("docs/python.md", "python")[1], names)
    assert names["match"].ranks == [1, 2]
