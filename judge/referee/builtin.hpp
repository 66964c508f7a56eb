// The one adapter from a game of the SDK to the judge's interfaces.
//
// `Host` is the game's part in the judge, from referee/games/. It has:
//
//   using Game = ...;
//   static std::string draw(const Game&, const State&, const Action* next, bool color);
//   static std::string describe(const Game&, const Action&);
//   static std::string scene(const Game&, State, const Action* next);     optional: for the viewer
//   static BestMove best_now(const Game&, const State&);     optional: for its review
//   static void settle_options(Json&);     optional: for options that depend on each other
//   read_boards, import_record, export_record     optional: as in GameType, but static
//   static bool only_imported(const Json& action);     optional: illegal, except in an import
//
// The game may have `forfeit(State&, int seat)`, if a forfeit changes the score, and
// `tie_winner()`.
#pragma once

#include "judge/referee/referee.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <type_traits>

namespace agon {

template <class Host>
class BuiltinReferee final : public Referee {
  using G = Host::Game;
  using Codec = G::Codec;

 public:
  BuiltinReferee(const Json& options, const G::Seed& seed, int seats)
      : game_(Codec::read_options(options), seed), state_(game_.start()), seats_(seats) {}

  std::vector<int> to_move() override {
    if (forfeited_ || game_.done(state_)) {
      return {};
    }
    return {game_.to_move(state_)};
  }

  Json observe(int seat) override {
    Json json;
    Codec::write_observation(json, game_.observe(state_, seat));
    return json;
  }

  Json check(int /*seat*/, const Json& action) override {
    const auto parsed = Codec::read_action(game_, action);
    if (!game_.legal(state_, parsed)) {
      throw InputError("the rules do not allow it in this position");
    }
    Json canonical;
    Codec::write_action(canonical, parsed);
    return canonical;
  }

  Json check_imported(int seat, const Json& action) override {
    if constexpr (requires { Host::only_imported(action); }) {
      if (Host::only_imported(action)) {
        return action;
      }
    }
    return check(seat, action);
  }

  std::vector<Effect> advance(std::span<const Answer> answers) override {
    std::vector<Effect> effects;
    for (const Answer& answer : answers) {
      Effect& effect = effects.emplace_back();
      if (answer.action) {
        effect.reward = game_.apply(state_, Codec::read_action(game_, *answer.action));
        continue;
      }
      forfeited_ = true;
      if constexpr (requires { game_.forfeit(state_, answer.seat); }) {
        game_.forfeit(state_, answer.seat);
      }
    }
    return effects;
  }

  Outcome outcome() override {
    Outcome outcome;
    for (int seat = 0; seat < seats_; ++seat) {
      outcome.scores.push_back(game_.score(state_, seat));
      if constexpr (requires { game_.tie_winner(); }) {
        outcome.tie_break.push_back(game_.tie_winner() == seat ? 1 : 0);
      }
    }
    return outcome;
  }

  std::string draw(const Json* next, bool color) override {
    if (next == nullptr) {
      return Host::draw(game_, state_, nullptr, color);
    }
    const auto action = Codec::read_action(game_, *next);
    return Host::draw(game_, state_, &action, color);
  }

  std::string describe(const Json& action) override {
    return Host::describe(game_, Codec::read_action(game_, action));
  }

  std::string scene(const Json* next) override {
    if constexpr (requires { Host::scene(game_, state_, nullptr); }) {
      const auto action =
          next != nullptr ? std::optional(Codec::read_action(game_, *next)) : std::nullopt;
      return Host::scene(game_, state_, action ? &*action : nullptr);
    } else {
      return Referee::scene(next);
    }
  }

  std::optional<BestMove> best_now() override {
    if constexpr (requires { Host::best_now(game_, state_); }) {
      return Host::best_now(game_, state_);
    } else {
      return std::nullopt;
    }
  }

 private:
  G game_;
  G::State state_;
  int seats_;
  bool forfeited_ = false;
};

template <class Host>
  requires Game<typename Host::Game>
class BuiltinGame final : public GameType {
 public:
  [[nodiscard]] const GameInfo& info() const override { return info_; }

  [[nodiscard]] Json resolve_options(const Assignments& given) const override {
    Json options = resolve(info_.options, given, "option");
    if constexpr (requires { Host::settle_options(options); }) {
      Host::settle_options(options);
    }
    return options;
  }

  [[nodiscard]] std::unique_ptr<Referee> start(const Json& options, const std::string& seed,
                                               int seats) const override {
    if constexpr (std::is_integral_v<typename Host::Game::Seed>) {
      const auto number = parse_number<std::uint64_t>(seed);
      if (!number) {
        throw InputError(cat("the seed of ", info_.name, " is a whole number from 0 to ",
                             UINT64_MAX, ", not ", excerpt(seed)));
      }
      return std::make_unique<BuiltinReferee<Host>>(options, *number, seats);
    } else {
      return std::make_unique<BuiltinReferee<Host>>(options, seed, seats);
    }
  }

  [[nodiscard]] std::vector<Assignments> read_boards(const std::string& path) const override {
    if constexpr (requires { Host::read_boards(path); }) {
      return Host::read_boards(path);
    } else {
      return GameType::read_boards(path);
    }
  }

  [[nodiscard]] ForeignRecord import_record(const std::string& path,
                                            const ImportSetup& setup) const override {
    if constexpr (requires { Host::import_record(path, setup); }) {
      return Host::import_record(path, setup);
    } else {
      return GameType::import_record(path, setup);
    }
  }

  [[nodiscard]] std::string export_record(const std::string& format,
                                          const PlayedMatch& match) const override {
    if constexpr (requires { Host::export_record(format, match); }) {
      return Host::export_record(format, match);
    } else {
      return GameType::export_record(format, match);
    }
  }

 private:
  GameInfo info_ = Host::Game::Codec::info();
};

}  // namespace agon
