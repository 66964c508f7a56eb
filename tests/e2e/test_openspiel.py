"""OpenSpiel's games, and engines that speak UCI and GTP."""

import json

import pytest
from platforms import check_an_event_elsewhere, play

needs_packages = pytest.mark.platforms

# It prints all that it is sent.
RECORD = "print(line, file=sys.stderr); action = message['observation']['legal'][0]"


def engine(agon, protocol, *command):
    text = f"run = {json.dumps(command)}\nprotocol = '{protocol}'\n"
    return agon.write(f"{protocol}/agent.toml", text).parent


def test_without_the_packages_the_error_says_how_to_install_them(agon):
    for game, package in [("openspiel:go", "open_spiel"), ("kaggle:rps", "kaggle-environments")]:
        command = f"python3 -m pip install {package}"
        assert command in agon.run("match", game, "random", "random", status=3).stderr
        assert command in agon.run("games").stdout


def test_an_engine_is_refused_in_other_games(agon):
    uci = engine(agon, "uci", "/bin/cat")
    assert 'protocol = "uci"' in agon.refuses("match", "elimination", uci, "random")


@needs_packages
def test_the_list_of_games(hosted):
    listed = {each["name"]: each["games"] for each in hosted.json("games")["platforms"]}
    assert (len(listed["openspiel"]), len(listed["kaggle"])) == (108, 12)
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
