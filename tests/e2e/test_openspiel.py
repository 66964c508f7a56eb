"""OpenSpiel's games, and engines that speak UCI and GTP."""

import json

import pytest
from browsing import PHONE
from harness import Match, wait_for
from platforms import check_an_event_elsewhere, play
from selenium.webdriver.common.keys import Keys
from test_playing import sit_down
from test_viewer import page_of

needs_packages = pytest.mark.platforms

# It prints all that it is sent.
RECORD = "print(line, file=sys.stderr); action = message['observation']['legal'][0]"


def engine(agon, protocol, *command):
    text = f"run = {json.dumps(command)}\nprotocol = '{protocol}'\n"
    return agon.write(f"{protocol}/agent.toml", text).parent


def test_without_the_packages_the_error_says_how_to_install_them(agon):
    for game, package in [("openspiel:go", "open_spiel"), ("kaggle:rps", "kaggle-environments")]:
        command = f"pip install {package}"
        assert command in agon.run("match", game, "random", "random", status=3).stderr
        assert command in agon.run("games").stdout


def test_an_engine_is_refused_in_other_games(agon):
    uci = engine(agon, "uci", "/bin/cat")
    assert 'protocol = "uci"' in agon.refuses("match", "elimination", uci, "random")


@needs_packages
def test_the_list_of_games(hosted):
    listed = {each["name"]: each["games"] for each in hosted.json("games")["platforms"]}
    assert (len(listed["openspiel"]), len(listed["kaggle"])) == (108, 21)
    assert "connect_four" in hosted.refuses("games", "openspiel:conect_four")


@needs_packages
def test_search_beats_random_and_the_log_has_the_version(hosted):
    flags = ["-o", "pile_sizes=2;3;4", "--seed", 1, "--move-ms", 10_000]
    match = hosted.match("mcts", "random", *flags, game="openspiel:nim")
    assert [seat["score"] for seat in match.seats] == [1, -1]
    assert match.header["external"]["manifest"]["platform"]["versions"] == {"open_spiel": "2.0.2"}
    match.log.write_text(match.log.read_text().replace('"2.0.2"', '"1.6"'))
    assert "pip install open_spiel==1.6" in hosted.run("replay", match.log, "--verify").stderr


@needs_packages
@pytest.mark.parametrize(
    ("game", "seats"), [("leduc_poker", 3), ("goofspiel", 2), ("negotiation", 2), ("catch", 1)]
)
def test_chance_secrets_and_simultaneous_moves(hosted, game, seats):
    agents = ["mcts", "random", "random"][:seats]
    match = hosted.match(*agents, "--move-ms", 300, "--bank-ms", 9000, game=f"openspiel:{game}")
    assert match.verdicts == ["ok"] * seats


@needs_packages
def test_a_seat_is_sent_the_same_bytes_whatever_card_the_other_holds(hosted):
    bot, sent = hosted.bot(RECORD), {}
    for seed in range(7):
        match = play(hosted, "openspiel:kuhn_poker", bot, bot, "--seed", seed, "--no-clock")
        cards = [
            json.loads(match.output(seat))["observation"]["information_state"][0] for seat in (0, 1)
        ]
        sent.setdefault(cards[1], {})[cards[0]] = match.output(1)
    assert any(len(by_other_card) > 1 for by_other_card in sent.values())
    assert all(len(set(by_other_card.values())) == 1 for by_other_card in sent.values())


@needs_packages
def test_bad_actions_and_options(hosted):
    match = play(hosted, "openspiel:tic_tac_toe", hosted.bot("action = True"), "random")
    assert match.verdicts == ["illegal", "ok"]
    two = ["random", "random"]
    assert "takes 3 agents" in hosted.refuses(
        "match", "openspiel:kuhn_poker", *two, "-o", "players=3"
    )
    assert "refuses" in hosted.refuses("match", "openspiel:go", *two, "-o", "board_size=99")


@needs_packages
def test_stockfish_and_gnu_go_beat_random(hosted):
    stockfish = engine(hosted, "uci", "/usr/games/stockfish")
    time = ["--move-ms", 30, "--bank-ms", 60_000, "--seed", 1]
    match = hosted.match("random", stockfish, *time, game="openspiel:chess")
    assert (match.verdicts, match.seats[1]["score"]) == (["ok", "ok"], 1)
    assert any(" score " in move.get("note", "") for move in match.moves)
    flags = ["--mode", "gtp", "--chinese-rules", "--capture-all-dead", "--level", "1"]
    gnugo = engine(hosted, "gtp", "/usr/games/gnugo", *flags)
    match = hosted.match("random", gnugo, *time, "-o", "board_size=7", game="openspiel:go")
    assert (match.verdicts, match.seats[1]["score"]) == (["ok", "ok"], 1)


@needs_packages
@pytest.mark.parametrize(
    ("answer", "verdict"), [("= resign", "ok"), ("= Z99", "illegal"), ("? no", "protocol")]
)
def test_a_go_engine_that_resigns_or_fails(hosted, answer, verdict):
    script = (
        f'while read -r c; do case $c in genmove*) echo "{answer}";; *) echo =;; esac; echo; done'
    )
    match = play(hosted, "openspiel:go", engine(hosted, "gtp", "sh", "-c", script), "random")
    assert (match.verdicts[0], match.seats[0]["rank"]) == (verdict, 2)


@needs_packages
def test_a_tournament(hosted):
    check_an_event_elsewhere(hosted, "openspiel:kuhn_poker", "mcts", "random")


@needs_packages
@pytest.mark.long
def test_every_game_plays_to_its_end_and_verifies(hosted):
    for name in hosted.json("games")["platforms"][0]["games"]:
        (game,) = hosted.json("games", f"openspiel:{name}")["games"]
        agents = ["mcts", *["random"] * (game["min_seats"] - 1)]
        match = hosted.match(*agents, "--move-ms", 2, "--no-clock", game=game["name"])
        assert set(match.verdicts) == {"ok"}, (name, match.seats)


@needs_packages
def test_engines_may_use_any_white_space_and_are_told_a_time_that_fits(hosted):
    uci = "while read -r c; do case $c in isready) echo readyok;; "
    uci += "go*) printf ' bestmove  \\te2e4\\n';; esac; done"
    match = play(hosted, "openspiel:chess", "random", engine(hosted, "uci", "sh", "-c", uci))
    assert match.moves[0]["seat"] == 1
    gtp = 'while read -r c; do echo "$c" >&2; echo = resign; echo; done'
    match = play(
        hosted, "openspiel:go", engine(hosted, "gtp", "sh", "-c", gtp), "random", "--move-ms", 300
    )
    assert "time_left black 1 5\ngenmove" in match.output()


@needs_packages
@pytest.mark.parametrize(
    ("game", "seat", "clicks", "name", "pieces"),
    [
        ("chess", 1, ["4,6", "4,4"], "e4", 32),
        ("go", 0, ["8,17"], "B j2", 0),
        ("hex", 0, ["1,2"], "b3", 0),
        ("othello", 0, ["3,2"], "d3", 4),
        ("connect_four", 0, ["5,1"], "x5", 0),
        ("checkers", 0, ["2,5", "3,4"], "c3d4", 24),
        ("breakthrough", 0, ["0,1", "1,2"], "a7b6", 32),
    ],
)
def test_a_person_moves_by_clicking(hosted, browser, game, seat, clicks, name, pieces):
    agents = ["human", "random"][:: 1 - 2 * seat]
    _, address = sit_down(hosted, f"openspiel:{game}", *agents)
    browser.open(address)
    browser.wait_for_text("#status", "Your move")
    assert len(browser.each(".piece")) == pieces
    for cell in clicks:
        browser.point_at(f'[data-at="{cell}"]')
    browser.wait_for_text(".move", f"human {name} ")


@needs_packages
def test_legal_moves_are_offered_and_typed_by_name(hosted, browser):
    judge, address = sit_down(hosted, "openspiel:tic_tac_toe", "human", hosted.bot(RECORD))
    browser.open(address)
    wait_for(lambda: len(browser.each("#legal button")) == 9)
    browser.click("#legal button", 6)
    for count, name in [(7, "X(2,1)"), (5, "x(2,2)")]:
        wait_for(lambda count=count: len(browser.each("#legal button")) == count)
        browser.find("input[name=move]").send_keys(name, Keys.ENTER)
    browser.wait_for_text("#status", "human wins")
    assert judge.wait(60) == 0
    assert Match(hosted.folder / "human.jsonl").actions[::2] == [6, 7, 8]


@needs_packages
@pytest.mark.parametrize(
    ("game", "board"), [("chess", ".grid-game svg"), ("amazons", ".text-board")]
)
def test_the_whole_board_is_visible(hosted, browser, game, board):
    quitter = hosted.bot("assert turn < 4; " + RECORD)
    page = page_of(hosted, play(hosted, f"openspiel:{game}", quitter, quitter))
    for size, mode in [(PHONE, ""), ((1200, 500), "#mode=show")]:
        browser.emulate(*size)
        browser.open(page, mode)
        wait_for(lambda: browser.is_on_screen(board))
        assert browser.each(f".stage, {board}", "scrollHeight - e.clientHeight < 2") == [True] * 2
    assert game != "chess" or browser.each(".seat small") == ["Black", "White"]


@needs_packages
def test_the_python_starter_searches(hosted):
    hosted.run("new", "bot", "--game", "openspiel:nim")
    flags = ["-o", "pile_sizes=1;3", "--move-ms", 5000]
    assert play(hosted, "openspiel:nim", "./bot", "mcts", *flags).seats[0]["score"] == 1
