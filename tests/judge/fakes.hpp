// Stand-ins for the clock, an agent, a game and an executor.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/player/codecs/line_codec.hpp"
#include "judge/player/player.hpp"
#include "judge/run/execution.hpp"

#include <agon/random.hpp>

#include <deque>

namespace agon::judge::test {

/// Time moves only when someone waits, and then jumps to the deadline.
struct FakeLoop final : EventLoop {
  [[nodiscard]] Instant now() const override { return time; }
  void wait_until(Instant deadline) override { time = std::max(time, deadline); }

  Instant time;
};

/// What a fake agent does when it is next resumed.
struct Step {
  double after_ms = 0;  ///< Of wall time.
  std::string says;
  double cpu_share = 1;   ///< The part of that time in which it computes.
  double wait_share = 0;  ///< The part in which it waits for a core.
  int memory_mb = 1;
  bool exits = false;
};

/// An agent that follows a script. Past its end, the agent sleeps.
struct FakeChannel final : Channel {
  FakeChannel(FakeLoop& clock, std::deque<Step> steps, std::string* heard_into = nullptr)
      : loop(&clock), script(std::move(steps)), heard(heard_into) {}

  bool arrived() override { return true; }

  void begin_turn(std::string_view bytes) override {
    if (heard != nullptr) {
      *heard += bytes;
    }
    began = loop->now();
    step = script.empty() ? Step{.cpu_share = 0} : take_first(script);
  }

  Usage usage() override {
    const double waited = elapsed_ms() * step.wait_share;
    return {.cpu_ms = elapsed_ms() * step.cpu_share,
            .cpu_is_complete = true,
            .waits = {waited, waited},
            .memory_bytes = std::int64_t{step.memory_mb} << 20U};
  }

  Usage end_turn() override { return usage(); }
  std::string read() override { return is_done() ? std::exchange(step.says, "") : ""; }
  bool hung_up() override { return step.exits && is_done(); }
  std::optional<Ending> ending() override { return Ending{"exited with status 1"}; }

  [[nodiscard]] double elapsed_ms() const { return ms_between(began, loop->now()); }
  [[nodiscard]] bool is_done() const { return elapsed_ms() >= step.after_ms; }

  FakeLoop* loop;
  std::deque<Step> script;
  std::string* heard;
  Step step;
  Instant began;
};

inline std::string reply(int turn, const Json& action) { return to_line(Reply{turn, action}); }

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
    for (const auto& [seat, action, verdict, ms] : answers) {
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

 private:
  std::vector<double> scores_;
  std::vector<int> playing_;
  std::size_t padding_;
  int rounds_ = 0;
};

struct AuctionType final : GameType {
  explicit AuctionType(std::size_t padding) : padding(padding) {}

  [[nodiscard]] const GameInfo& info() const override { return game; }

  [[nodiscard]] RunningGame start(const GameSetup& setup) const override {
    return {std::make_unique<Auction>(setup.seats, padding)};
  }

  GameInfo game{.name = "auction", .max_seats = 8};
  std::size_t padding;
};

/// Plays on the calling thread, and reports its matches in a random order. `play` returns nothing
/// for a match that cannot be played.
struct FakeExecutor final : Executor {
  using PlayFunction = std::function<std::optional<ResultRecord>(const MatchSpec&)>;

  FakeExecutor(PlayFunction function, std::size_t at_once)
      : play(std::move(function)), jobs(at_once), rng(at_once) {}

  [[nodiscard]] bool has_room() const override { return running.size() < jobs; }
  void start(MatchSpec spec) override { running.push_back(started.emplace_back(std::move(spec))); }
  void cancel() override { cancelled = true; }

  std::optional<MatchOutcome> wait() override {
    if (running.empty()) {
      return std::nullopt;
    }
    std::swap(running.front(), running[rng.below(static_cast<int>(running.size()))]);
    const MatchSpec spec = take_first(running);
    return cancelled ? MatchOutcome{spec, std::nullopt, {MatchFailure::Cause::cancelled}}
                     : MatchOutcome{spec, play(spec), {cause, "it broke"}};
  }

  /// Runs a scheduler to its end, with no stored results.
  Unplayed run(Scheduler& scheduler) {
    ResultStore nothing;
    return run_matches(scheduler, *this, nothing, [](const MatchOutcome& /*outcome*/) {});
  }

  PlayFunction play;
  std::size_t jobs;
  Rng rng;
  MatchFailure::Cause cause = MatchFailure::Cause::game;
  std::deque<MatchSpec> running;
  std::vector<MatchSpec> started;
  bool cancelled = false;
};

/// The result of a match in which each seat scores `score(seat)`.
inline ResultRecord result_of(const MatchSpec& spec,
                              const std::function<double(const SeatSpec&)>& score) {
  ResultRecord result{.game = spec.game, .seed = spec.seed};
  for (const SeatSpec& seat : spec.seats) {
    const auto better = std::ranges::count_if(
        spec.seats, [&](const SeatSpec& other) { return score(other) > score(seat); });
    result.seats.push_back({seat.name, score(seat), 1 + static_cast<int>(better)});
  }
  return result;
}

/// A folder that is removed with all in it.
struct Scratch {
  ~Scratch() { fs::remove_all(path); }

  fs::path path = fs::temp_directory_path() / ("agon-" + random_token());
};

}  // namespace agon::judge::test
