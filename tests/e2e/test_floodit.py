"""Flood-It's reference agents in judged matches."""

import json

import pytest
from harness import DATA, SANITIZED

BOARDS = (DATA / "floodit/12x12-boards.txt").read_text().split()
OPTIMA = [int(word) for word in (DATA / "floodit/12x12-optimal.txt").read_text().split()]
HUGE = ["-o", "size=24", "-o", "colors=16", "--seed", 1]


def play(agon, agent, *arguments):
    match = agon.match(agent, *arguments, game="floodit")
    assert match.verdicts == ["ok"], match.detail
    return match


def on_board(agon, agent, number):
    cells = "".join(str(int(digit) - 1) for digit in BOARDS[number])
    return play(agon, agent, "-o", f"board={cells}", "--seed", 1)


def test_optimal_plays_a_shortest_solution(agon):
    for number in range(3):
        match = on_board(agon, "optimal", number)
        assert match.seats[0]["score"] == OPTIMA[number] == len(match.moves)
        assert match.moves[0]["note"].startswith(f"{OPTIMA[number]} moves, the fewest possible")


def test_more_thought_needs_fewer_moves(agon):
    def total(agent):
        return sum(on_board(agon, agent, number).seats[0]["score"] for number in range(6))

    greedy = total("greedy")
    assert total("random") > total("random:useful=true") > greedy
    assert greedy > total("greedy:depth=4,replan=false") > total("greedy:depth=4")
    assert greedy > total("sampled:samples=300")


@pytest.mark.parametrize("agent", ["random", "sampled:samples=50", "greedy:depth=3", "optimal"])
def test_an_agent_repeats_itself_and_can_start_in_the_middle(agon, agent):
    first, second = (play(agon, agent, "--seed", 5) for _ in range(2))
    assert [move["action"] for move in first.moves] == [move["action"] for move in second.moves]
    retake = agon.json("debug", first.log, "--turn", 9, agent)
    if agent == "optimal":  # It may take another way of the same length.
        assert retake["answer"]["note"].startswith(f"{len(first.moves)} moves")
    else:
        assert retake["same"]


@pytest.mark.skipif(SANITIZED, reason="sanitizers need more time and memory")
def test_optimal_says_when_it_has_no_proof(agon):
    hurried = play(agon, "optimal", *HUGE, "--move-ms", 200, "--bank-ms", 0)
    assert "not proven: out of time" in hurried.moves[0]["note"]
    cramped = play(agon, "optimal", *HUGE, "--memory-mb", 24)
    assert "not proven: out of memory" in cramped.moves[-1]["note"]
    assert cramped.seats[0]["score"] < play(agon, "greedy", *HUGE).seats[0]["score"]


@pytest.mark.parametrize("agent", ["greedy:depth=30", "sampled:samples=2000000000"])
def test_an_endless_search_stops_in_time(agon, agent):
    play(agon, agent, "--seed", 1, "--move-ms", 30, "--bank-ms", 0)


def test_the_board_option_is_logged_but_not_sent(agon):
    bot = agon.bot("action, note = turn + 1, json.dumps(start['options'])")
    match = play(agon, bot, "-o", "board=012A", "-o", "size=20", "-o", "colors=2")
    assert match.header["options"] == {"size": 2, "colors": 11, "board": "012a"}
    assert json.loads(match.moves[0]["note"]) == {"size": 2, "colors": 11}
    assert match.seats[0]["score"] == 10
    assert "(0)[1]\n 2  a \n" in agon.run("replay", match.log, "--turn", 0).stdout
    assert "has 3 cells" in agon.refuses("match", "floodit", "greedy", "-o", "board=012")


def test_a_board_of_one_colour_takes_no_move(agon):
    assert play(agon, "optimal", "-o", "board=1111").seats[0]["score"] == 0


def test_a_forfeit_scores_the_move_limit(agon):
    match = agon.match(agon.bot("action = 6"), game="floodit")
    assert (match.verdicts, match.seats[0]["score"]) == (["illegal"], 288)
    assert "from 0 to 5" in match.detail
