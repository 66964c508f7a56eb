"""Games that are one C++ header: building, judging, their agents and `agon check`."""

import numpy
import pytest
from harness import needs_sdk
from header_games import FEW_ROUNDS, FOUR, HEARTS, PROSPECTORS, STARTERS, UNHURRIED, nim, variant

pytestmark = needs_sdk
thorough = pytest.mark.thorough
SEARCHES = ["greedy", "sampled:samples=8", "mcts:samples=400"]

# Eight seats, a state of 64 KiB, and an action with a struct, an enum and a list in it.
CROWD = """
#include <agon/rules.hpp>
struct Crowd {
  enum class Kind : std::uint8_t { rest, paint };
  struct Order { Kind kind{}; std::uint16_t cell = 0; AGON_FIELDS(kind, cell) };
  struct Action { agon::List<Order, 3> orders; bool is_loud = false; AGON_FIELDS(orders, is_loud) };
  struct State {
    int round = 0;
    std::array<std::uint8_t, 65536> cells{};
    AGON_FIELDS(round, cells)
  };
  explicit Crowd(const agon::MatchSetup<>& setup) : seats(setup.seats) {}
  State start(agon::Rng&) const { return {}; }
  agon::Seats to_move(const State& s) const {
    return s.round < 2 ? agon::Seats::all(seats) : agon::Seats();
  }
  Action random_action(const State&, int, agon::Rng& rng) const {
    Action action;
    for (int left = rng.below(4); left > 0; --left) {
      action.orders.push_back({Kind(rng.below(2)), std::uint16_t(rng.below(65536))});
    }
    return action;
  }
  bool legal(const State&, int, const Action&) const { return true; }
  void play(State& s, const agon::Moves<Action>& moves, agon::Rng&) const {
    for (int seat = 0; seat < seats; ++seat) {
      for (const Order& order : moves[seat].orders) {
        if (order.kind == Kind::paint) s.cells[order.cell] = seat + 1;
      }
    }
    ++s.round;
  }
  double score(const State& s, int seat) const { return std::ranges::count(s.cells, seat + 1); }
  int seats;
};
AGON_GAME(Crowd)
"""


def test_the_manuals_game_is_played_perfectly_by_mcts(agon):
    for seed in range(3):
        match = agon.match(
            "mcts:samples=20000", "random", "--seed", seed, *UNHURRIED, game=nim(agon)
        )
        stones = sum(match.actions)
        for move in match.moves:
            if move["seat"] == 0 and stones % 4 and stones < 12:
                assert move["action"] == stones % 4
            stones -= move["action"]
        assert [seat["score"] for seat in match.seats] == [1, 0]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("double score(", "double points(", "score("),
        pytest.param("void moves(", "void options(", "moves(", marks=thorough),
        pytest.param(
            "int to_move(const State& state) const",
            "int to_move(const State& state)",
            "to_move(",
            marks=thorough,
        ),
        pytest.param("AGON_FIELDS(stones, seat)", "", "AGON_FIELDS", marks=thorough),
        pytest.param("using Action = int;", "", "Action", marks=thorough),
        pytest.param("AGON_GAME(Nim)", "", "AGON_GAME", marks=thorough),
        pytest.param(
            "int seat = 0;", "int seat = 0; std::vector<int> more;", "agon::List", marks=thorough
        ),
        pytest.param("state.stones - take", "state.stoned - take", "rules.hpp:", marks=thorough),
    ],
)
def test_a_mistake_in_the_header_is_named_in_a_few_lines(agon, old, new, named):
    message = agon.refuses("match", nim(agon, (old, new)), "random", "random")
    assert named in message and len(message.splitlines()) < 12


@pytest.mark.parametrize(
    ("game", "rivals", "flags"),
    [
        (FOUR, 1, UNHURRIED),
        (PROSPECTORS, 2, ["-o", "rounds=60", *UNHURRIED]),
        pytest.param(HEARTS, 3, UNHURRIED, marks=thorough),
    ],
    ids=["four", "prospectors", "hearts"],
)
def test_the_searches_beat_random_agents(agon, game, rivals, flags):
    sign = -1 if game == HEARTS else 1
    for search in SEARCHES[game != PROSPECTORS :]:
        lead = 0
        for seed in range(6 if game == HEARTS else 2):
            match = agon.match(search, *["random"] * rivals, "--seed", seed, *flags, game=game)
            own, *others = (sign * seat["score"] for seat in match.seats)
            lead += own - numpy.mean(others)
            assert set(match.verdicts) == {"ok"}
        assert lead > 0, search


@thorough
@pytest.mark.parametrize("seats", [1, 8])
def test_large_states_and_actions_with_structure(agon, seats):
    agon.write("crowd/rules.hpp", CROWD)
    game = agon.write("crowd/game.toml", 'rules = "rules.hpp"\nseats = [1, 8]').parent
    match = agon.match("greedy", *["random"] * (seats - 1), *UNHURRIED, game=game)
    assert match.seats[0]["score"] >= 4 and len(match.moves) == 2 * seats
    assert set(match.actions[0]) == {"orders", "is_loud"}
    long = agon.bot('action = {"orders": [{"kind": 0, "cell": 0}] * 4, "is_loud": False}')
    assert agon.match(long, *UNHURRIED, game=game).verdicts == ["illegal"]


@pytest.mark.parametrize(
    "action", ["[5] * 6", "[0] * 7", "[256] * 6", "[0.5] * 6", "'north'", "None"]
)
def test_the_others_play_on_after_an_action_that_does_not_fit(agon, action):
    bad = agon.bot(f"action = {action}")
    match = agon.match(bad, "random", "random", *FEW_ROUNDS, game=PROSPECTORS)
    assert (match.verdicts, match.seats[0]["rank"]) == (["illegal", "ok", "ok"], 3)
    assert len(match.moves) == 24


def test_an_agent_is_told_nothing_that_the_fog_hides(agon):
    spy = agon.bot(
        """
        has_seed = "xyzzy" in json.dumps([start, message])
        message["observation"] = message["observation"]["diggers"][1]
        action, note = [0] * 6, json.dumps([has_seed, message])
        """
    )
    match = agon.match(
        spy, "random", "-o", "rounds=2", *UNHURRIED, "--seed", "xyzzy", game=PROSPECTORS
    )
    for has_seed, turn in match.notes():
        assert {digger["x"] for digger in turn["observation"]} == {-1}
        assert all(move["seat"] == 0 for move in turn.get("history", []))
        assert not has_seed


@pytest.mark.parametrize("language", STARTERS)
@pytest.mark.parametrize(
    "game",
    [PROSPECTORS, pytest.param(FOUR, marks=thorough), pytest.param(HEARTS, marks=thorough)],
    ids=lambda game: game.name,
)
def test_a_starter_plays(agon, request, language, game):
    if request.node.get_closest_marker("toolchains"):
        request.getfixturevalue("toolchains")
    agon.run("new", "mine", "--game", game, "--lang", language)
    rivals = ["random"] * (3 if game == HEARTS else 1)
    flags = ["-o", "rounds=30"] * (game == PROSPECTORS)
    match = agon.match(
        "./mine", *rivals, *flags, "--move-ms", 300, "--seed", 1, game=game, timeout=300
    )
    assert set(match.verdicts) == {"ok"}, match.detail


def test_a_new_game_passes_its_check_and_an_edit_is_played_at_once(agon):
    agon.run("new", "mygame", "--referee", "--lang", "cpp")
    assert agon.json("check", "./mygame", "--games", 2)["ok"]
    header = agon.folder / "mygame/rules.hpp"
    first = agon.match("random", "random", *UNHURRIED, game="./mygame")
    header.write_text(header.read_text().replace("seat ? 1 : 0", "seat ? 7 : 0"))
    assert (
        agon.match("mcts:samples=500", "random", *UNHURRIED, "--seed", 1, game="./mygame").seats[0][
            "score"
        ]
        == 7
    )
    assert agon.json("replay", first.log, "--verify")["seats"] == first.seats


@thorough
@pytest.mark.parametrize("game", [PROSPECTORS, HEARTS], ids=lambda game: game.name)
def test_the_examples_pass_the_check(agon, game):
    assert agon.json("check", game, "--games", 4, timeout=300)["problems"] == []


@thorough
@pytest.mark.parametrize(
    ("old", "new", "kind", "named"),
    [
        ("State state{seen.round,", "State state{0,", "restore", "/round"),
        (
            ".round = state.round,",
            ".round = state.round + 1000 * state.diggers[1 - seat % 2][0].x,",
            "leak",
            "/round",
        ),
        ("std::ranges::max(orders) < kOrders", "orders[0] < kOrders", "undefined", ""),
    ],
    ids=["restore", "leak", "undefined"],
)
def test_the_check_finds_a_headers_usual_mistakes(agon, old, new, kind, named):
    game = variant(agon, PROSPECTORS, (old, new))
    report = agon.json("check", game, "--games", 2, "-o", "rounds=30", status=1, timeout=300)
    assert named in {each["kind"]: each["detail"] for each in report["problems"]}[kind]


@thorough
def test_the_check_finds_a_field_that_is_not_listed(agon):
    game = nim(agon, ("AGON_FIELDS(stones, seat)", "AGON_FIELDS(stones)"))
    assert "restore" in [each["kind"] for each in agon.json("check", game, status=1)["problems"]]


def test_a_match_starts_from_a_position_and_is_reviewed(agon):
    first = agon.match("random", "random", "--seed", 1, *UNHURRIED, game=FOUR)
    board = agon.json("replay", first.log, "--turn", 4)["board"]
    spy = agon.bot(
        "action, note = message['observation']['legal'][0], json.dumps(message['observation'])"
    )
    match = agon.match(spy, "random", "--position", f"{first.log}:4", *UNHURRIED, game=FOUR)
    assert match.notes()[0]["board"] == board
    assert "agreed" in agon.run("review", first.log, "mcts:samples=200").stdout
    (game,) = agon.json("games", FOUR)["games"]
    assert "samples" in str(game["agents"])


def test_a_position_of_a_simultaneous_round_keeps_its_map_and_the_movers_view(agon):
    first = agon.match("greedy", "greedy", *FEW_ROUNDS, game=PROSPECTORS)
    match = agon.match(
        "random", "random", "--position", f"{first.log}:9", *UNHURRIED, game=PROSPECTORS
    )
    assert (match.header["position"]["seat"], len(match.moves)) == (1, 16)
    assert match.header["map"] == first.header["map"]


def test_self_play_gives_a_row_for_each_move(agon):
    agon.run("selfplay", PROSPECTORS, "random", *FEW_ROUNDS, "--games", 2, "--out", "rows")
    (shard,) = (agon.folder / "rows").glob("*.npz")
    assert len(numpy.load(shard)["seat"]) % 24 == 0
    assert agon.json("verify", "rows")["verified"]


def test_an_event_verifies_from_its_folder_alone(agon):
    agon.run("tournament", FOUR, "greedy", "random", "--games", 2, *UNHURRIED, "--out", "event")
    agon.run("publish", "event", "--out", "public")
    assert agon.json("verify", "event", env={"AGON_CACHE": str(agon.folder / "other")})["verified"]
