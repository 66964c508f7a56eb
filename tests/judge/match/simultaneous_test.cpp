// The match loop with a referee unlike the built-in ones, and real processes in its seats.
#include "judge/agent/roster.hpp"
#include "judge/host/secrets.hpp"
#include "judge/match/match.hpp"
#include "judge/match/replay.hpp"

#include <agon/protocol/text.hpp>

#include <doctest/doctest.h>

#include <csignal>

namespace agon::test {
namespace {

/// For three rounds, all seats bid a number in secret and score it. Play goes on after a forfeit.
class Auction final : public Referee {
 public:
  Auction(int seats, std::size_t padding) : scores_(seats), padding_(padding) {
    for (int seat = 0; seat < seats; ++seat) {
      playing_.push_back(seat);
    }
  }

  std::vector<int> to_move() override { return rounds_ < 3 ? playing_ : std::vector<int>{}; }
  Json observe(int /*seat*/) override { return std::string(padding_, '.'); }

  Json check(int /*seat*/, const Json& action) override {
    if (!action.is_number()) {
      throw InputError("a bid is a number");
    }
    return action;
  }

  std::vector<Effect> advance(std::span<const Answer> answers) override {
    std::vector<Effect> effects;
    for (const auto& [seat, action, verdict] : answers) {
      effects.push_back({action ? action->get<double>() : 0, /*is_public=*/false});
      scores_.at(seat) += effects.back().reward;
      if (!action) {
        std::erase(playing_, seat);
      }
    }
    ++rounds_;
    return effects;
  }

  Outcome outcome() override { return {scores_}; }
  std::string draw(const Json* /*next*/, bool /*color*/) override { return "\n"; }
  std::string describe(const Json& action) override { return dump(action); }

 private:
  std::vector<double> scores_;
  std::vector<int> playing_;
  std::size_t padding_;
  int rounds_ = 0;
};

struct AuctionType final : GameType {
  explicit AuctionType(std::size_t padding) : padding(padding) {}

  [[nodiscard]] const GameInfo& info() const override { return game; }
  [[nodiscard]] Json resolve_options(const Assignments& /*given*/) const override {
    return Json::object();
  }
  [[nodiscard]] std::unique_ptr<Referee> start(const Json& /*options*/, const std::string& /*seed*/,
                                               int seats) const override {
    return std::make_unique<Auction>(seats, padding);
  }

  GameInfo game{.name = "auction", .max_seats = 8};
  std::size_t padding;
};

/// Plays shell scripts against each other, and returns the result once its log has verified.
ResultRecord play(const std::vector<std::string>& scripts, std::size_t padding, int move_ms) {
  std::signal(SIGPIPE, SIG_IGN);
  std::vector<Agent> agents(scripts.size());
  MatchSettings settings{.game = std::make_shared<AuctionType>(padding),
                         .seed = "1",
                         .options = Json::object(),
                         .limits = {.move_ms = move_ms}};
  for (std::size_t seat = 0; seat < scripts.size(); ++seat) {
    agents[seat].name = cat("seat", seat);
    agents[seat].launch = bare_launch(/*sandboxed=*/true, 1);
    agents[seat].launch.command = {"/bin/sh", "-c",
                                   "read -r _; echo '{\"ready\":true}'; " + scripts[seat]};
    settings.agents.push_back(&agents[seat]);
  }
  const fs::path path = fs::temp_directory_path() / ("agon-" + random_token());
  LogWriter log(path, /*overwrite=*/false);
  ResultRecord result = play_match(settings, log);
  CHECK(to_line(Replay(path, settings.game).verify()) == to_line(result));
  fs::remove(path);
  return result;
}

/// A script that answers each turn with `bid`, which may use $turn and $line.
std::string bidder(const std::string& bid) {
  return R"(while read -r line; do turn=${line#*'"turn":'}; turn=${turn%%,*}; echo "{\"turn\":$turn,\"action\":)" +
         bid + "}\"; done";
}

}  // namespace

TEST_CASE("seats asked together get consecutive turns, and a later forfeit ranks higher") {
  const ResultRecord result =
      play({bidder("$turn.5"), "read -r _; exit 1",
            bidder("$([ $turn -lt 4 ] && echo 99 || echo null)"), bidder("1")},
           0, 20'000);
  CHECK(result.seats[0].score == 0.5 + 4.5 + 7.5);
  CHECK(result.seats[1].verdict == Verdict::crash);
  CHECK(result.seats[2].verdict == Verdict::illegal);
  std::vector<int> ranks;
  std::ranges::transform(result.seats, std::back_inserter(ranks), &SeatResult::rank);
  CHECK(ranks == std::vector{1, 4, 3, 2});
  CHECK(result.turns == 7);
}

TEST_CASE("a seat's history holds its own secret moves and no one else's") {
  const std::string counter = bidder(R"($(echo "$line" | grep -o '"seat"' | wc -l))");
  CHECK(play({counter, counter}, 0, 20'000).seats[0].score == 2);
}

TEST_CASE("a message larger than the pipe reaches a reader, and times out one that never reads") {
  const std::string reader =
      R"(for turn in 0 2 3; do head -n 1 >/dev/null; echo "{\"turn\":$turn,\"action\":1}"; done)";
  const ResultRecord result = play({reader, "sleep 60"}, 2'000'000, 2000);
  CHECK(result.seats[0].score == 3);
  CHECK(result.seats[1].verdict == Verdict::timeout);
  CHECK(result.seats[1].detail.starts_with("Did not read its input"));
}

}  // namespace agon::test
