"""agon review, and named numbers on a move."""

import json

from harness import ROOT, wait_for


def test_numbers_are_logged_and_what_is_no_number_is_left_out(agon):
    numbers = {"depth": 3, "value": -0.5, "word": "x", "n" * 33: 1}
    bot = agon.bot(f"say({{'turn': turn, 'action': 0, 'numbers': {numbers}}}); continue")
    match = agon.match(bot, "random")
    assert match.moves[0]["numbers"] == {"depth": 3, "value": -0.5}
    assert "numbers" not in match.moves[1]


def test_a_loss_is_what_the_better_move_would_have_scored(agon):
    match = agon.match("greedy", "random", "--seed", 1)
    review = agon.json("review", match.log, "greedy", "--ahead", 0)
    assert [(seat["moves"], seat["agreed"]) for seat in review["seats"]] == [(3, 3), (3, 0)]
    for opinion in review["moves"][1::2]:
        start = ["--position", f"{match.log}:{opinion['turn']}"]
        best = agon.match("greedy", "greedy", *start).moves[0]
        assert opinion["preferred"] == best["action"]
        assert opinion["loss"] == best["reward"] - match.moves[opinion["turn"]]["reward"]


def test_a_reviewers_value_weighs_the_moves(agon):
    match = agon.match("greedy", "greedy", "--seed", 1, rounds=2)
    # It passes, and says that a seat will gain three times what the other seat has scored.
    value = "3 * message['observation']['scores'][1 - start['seat']]"
    bot = agon.bot(f"say({{'turn': turn, 'action': 0, 'numbers': {{'value': {value}}}}}); continue")
    first = agon.json("review", match.log, bot, "--seat", 0)["moves"][0]
    assert first["loss"] == 2 * match.moves[0]["reward"]


def test_a_perfect_reviewer_finds_every_wasted_move(agon):
    options = ["-o", "size=7", "--seed", 2]
    wasteful = agon.match("random", *options, game="floodit")
    fewest = agon.match("optimal", *options, game="floodit").seats[0]["score"]
    review = agon.json("review", wasteful.log, "optimal")
    assert review["seats"][0]["loss"] == wasteful.seats[0]["score"] - fewest > 0


def test_the_other_games(agon):
    for game, words, reviewer in [
        ("tetris", ["random", "-o", "pieces=6"], "beam:width=4"),
        ("blackjack", ["random", "-o", "hands=12"], "optimal"),
        (ROOT / "examples/connect-four", ["random", "random"], "tactical"),
        (ROOT / "examples/sealed-bids", ["random"] * 4, "highest"),
    ]:
        match = agon.match(*words, "--seed", 1, game=game)
        moves = agon.json("review", match.log, reviewer, "--ahead", 1, "--seat", 0)["moves"]
        assert len(moves) == sum(move["seat"] == 0 for move in match.moves)
        assert not any(move["fault"] for move in moves)
        assert any(move["differs"] for move in moves)


def test_a_fault_of_the_reviewer_costs_one_move(agon):
    log = agon.match("random", "random").log
    done = agon.run("review", log, agon.bot("assert turn != 2"), "--ahead", 0, "--json")
    assert [move["turn"] for move in json.loads(done.stdout)["moves"] if move["fault"]] == [2]
    assert "failed on 1 of 6 moves" in done.stderr
    assert "exists" in agon.refuses("review", log, "greedy")
    broken = agon.bot(setup="1 / 0")
    assert "ZeroDivisionError" in agon.refuses("review", log, broken, "--force")
    assert "--seat" in agon.refuses("review", log, "greedy", "--force", "--seat", 2)


def test_the_page_marks_the_losses_and_plots_the_numbers(agon, browser):
    bot = agon.bot("say({'turn': turn, 'action': 0, 'numbers': {'<i>mood': turn}}); continue")
    log = agon.match(bot, "greedy", "--seed", 1).log
    review = agon.json("review", log, "greedy", "--ahead", 0, "--html", "why.html")
    worst = max(review["moves"], key=lambda move: move["loss"])
    browser.open(agon.folder / "why.html")
    wait_for(lambda: len(browser.each(".marks .miss")) == 3)
    assert "<i>mood, by turn" in browser.each("canvas", "ariaLabel")
    browser.click(".marks .miss", worst["turn"] // 2)
    wait_for(lambda: "greedy prefers swap" in browser.text(".review"))
    assert f"{worst['loss']:,}" in browser.text(".review")
    assert browser.errors() == []
