// The one adapter from a game of the SDK to the judge's interfaces. A game's file in this folder
// derives from BuiltinPresenter and BuiltinGame, and overrides what is special to that game.
//
// The game may have `forfeit(State&, int seat)`, if a forfeit changes the score, and
// `tie_winner()`.
#pragma once

#include "judge/game/replay.hpp"
#include "judge/platform/secrets.hpp"

#include <agon/games/arrays.hpp>

#include <climits>
#include <type_traits>

namespace agon::judge {

template <Game G>
class BuiltinReferee : public Referee {
  using Codec = G::Codec;

 public:
  BuiltinReferee(const Position<G>& start, int seats)
      : game_(start.game), state_(start.state), seats_(seats) {}

  std::unique_ptr<Referee> clone() override { return std::make_unique<BuiltinReferee>(*this); }

  std::vector<int> to_move() override {
    if (forfeited_ || game_->done(state_)) {
      return {};
    }
    return {game_->to_move(state_)};
  }

  Json observe(int seat) override {
    Json json;
    Codec::write_observation(json, game_->observe(state_, seat));
    return json;
  }

  Json check(int /*seat*/, const Json& action) override {
    const auto parsed = Codec::read_action(*game_, action);
    if (!game_->legal(state_, parsed)) {
      throw InputError("the rules do not allow it in this position");
    }
    Json canonical;
    Codec::write_action(canonical, parsed);
    return canonical;
  }

  std::vector<Effect> advance(std::span<const Answer> answers) override {
    std::vector<Effect> effects;
    for (const Answer& answer : answers) {
      Effect& effect = effects.emplace_back();
      if (answer.action) {
        effect.reward = game_->apply(state_, Codec::read_action(*game_, *answer.action));
        continue;
      }
      forfeited_ = true;
      if constexpr (requires { game_->forfeit(state_, answer.seat); }) {
        game_->forfeit(state_, answer.seat);
      }
    }
    return effects;
  }

  Outcome outcome() override {
    Outcome outcome;
    for (int seat = 0; seat < seats_; ++seat) {
      outcome.scores.push_back(game_->score(state_, seat));
      if constexpr (requires { game_->tie_winner(); }) {
        outcome.tie_break.push_back(game_->tie_winner() == seat ? 1 : 0);
      }
    }
    return outcome;
  }

  [[nodiscard]] const G& game() const { return *game_; }
  [[nodiscard]] const G::State& state() const { return state_; }

 private:
  std::shared_ptr<const G> game_;
  G::State state_;
  int seats_;
  bool forfeited_ = false;
};

template <class G>
class BuiltinPresenter : public Presenter {
 public:
  using Game = G;

  explicit BuiltinPresenter(const BuiltinReferee<G>& referee)
      : game_(referee.game()), state_(referee.state()) {}

  std::optional<MoveArrays> arrays(const Json& next) override {
    return MoveArrays{ArrayForm<G>::shape(game_), board_array(game_, state_),
                      ArrayForm<G>::number(state_, read(next))};
  }

 protected:
  [[nodiscard]] G::Action read(const Json& action) const {
    return G::Codec::read_action(game_, action);
  }

  const G& game_;
  const G::State& state_;
};

template <class ItsPresenter, class ItsReferee = BuiltinReferee<typename ItsPresenter::Game>>
class BuiltinGame : public GameType {
  using G = ItsPresenter::Game;

 public:
  [[nodiscard]] const GameInfo& info() const override { return info_; }
  [[nodiscard]] bool takes_positions() const override { return true; }

  [[nodiscard]] RunningGame start(const GameSetup& setup) const override {
    typename G::Seed seed{};
    if constexpr (!std::is_integral_v<decltype(seed)>) {
      seed = setup.seed;
    } else if (const auto number = parse_number<std::uint64_t>(setup.seed)) {
      seed = *number;
    } else {
      throw InputError(fmt::format("the seed of {} is a whole number from 0 to {}, not {}",
                                   info_.name, UINT64_MAX, excerpt(setup.seed)));
    }
    const auto game = std::make_shared<const G>(G::Codec::read_options(setup.options), seed);
    auto referee = std::make_unique<ItsReferee>(first_position(game, setup), setup.seats);
    auto presenter = std::make_unique<ItsPresenter>(*referee);
    return {std::move(referee), std::move(presenter)};
  }

 protected:
  // These two change the observation from which a match with a GameSetup::position starts.

  /// Resets the fields that a position does not inherit from the usual start.
  virtual void forget_start(Json& /*seen*/) const {}
  /// Checks the position, and sets the fields that follow from its board.
  virtual void settle_position(const G& /*game*/, Json& /*seen*/) const {}

  /// For export_record(). `needs_seed` says that `agon import` needs the seed with any options.
  [[nodiscard]] ExportedRecord export_with(std::string (*write)(const PlayedMatch&),
                                           const fs::path& log, bool needs_seed) const {
    Replay replay(log, shared_from_this());
    if (replay.header().context.contains("position")) {
      throw InputError("that format cannot hold a match that began at a --position");
    }
    PlayedMatch match{.header = replay.header()};
    replay.seek(INT_MAX, [&](const MoveRecord& move, const Effect& /*effect*/) {
      match.actions.push_back(move.action);
    });
    match.result = replay.logged_result();
    const Assignments usual = to_assignments(resolve_options({}));
    std::string flags;
    for (const auto& [name, value] : to_assignments(match.header.options)) {
      flags += usual.at(name) == value ? "" : fmt::format(" -o {}={}", name, value);
    }
    flags += flags.empty() && !needs_seed ? "" : " --seed " + match.header.seed;
    return {write(match), flags};
  }

 private:
  /// Fields that the position lacks are those of the usual start, and secrets come from the seed.
  [[nodiscard]] Position<G> first_position(const std::shared_ptr<const G>& game,
                                           const GameSetup& setup) const {
    if (setup.position.is_null()) {
      return {game, game->start()};
    }
    if (!setup.position.is_object()) {
      throw InputError("a position is a JSON object, as `agon replay LOG --turn N --json` prints");
    }
    Json seen;
    G::Codec::write_observation(seen, game->observe(game->start(), 0));
    forget_start(seen);
    const auto fields =
        list_of(seen.get_ref<Json::object_t&>(), &Json::object_t::value_type::first);
    for (const auto& [key, value] : setup.position.items()) {
      require_choice("field", key, fields);
      seen[key] = value;
    }
    settle_position(*game, seen);
    Rng rng(derive_number(setup.seed, "secrets of the position"));
    Position<G> position = G::restore(game->options(), G::Codec::read_observation(seen), rng, game);
    if (position.game->done(position.state)) {
      throw InputError("the game is over in this position. Choose an earlier one");
    }
    return position;
  }

  GameInfo info_ = G::Codec::info();
};

}  // namespace agon::judge
