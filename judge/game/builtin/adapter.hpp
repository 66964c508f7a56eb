// The one adapter from a game of the SDK to the judge's interfaces.
//
// `Host` is the game's part in the judge, from this folder. It has:
//
//   using Game = ...;
//   static std::string draw(const Game&, const State&, const Action* next, bool color);
//   static std::string describe(const Game&, const Action&);
//   static OrderedJson scene(const Game&, State, const Action* next);
//   static std::string goal(const Game&);
//   static std::string remaining(const Game&, const State&, int seat);
//
// It may also have:
//
//   static BestMove best_now(const Game&, const State&);     for the viewer's review
//   static OrderedJson secrets(const Game&, const State&);   fields of a scene that no seat sees
//   brief_scene, preview                                     as in Presenter, with Game and State
//   static void settle_options(Json&);                       for options that depend on each other
//   static bool only_imported(const Json& action);           illegal, except in an imported record
//   static void settle_position(const Game&, Json&);         for fields that follow from the board
//   static void forget_start(Json&);                         for fields that a position resets
//   using InProcess = ...;                                   the Host for logs of the SDK's play()
//   read_boards, import_record                               as in GameType, but static
//   static std::string export_record(const PlayedMatch&);    with kExportFormat, kExportNeedsSeed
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

template <class Host>
class BuiltinReferee final : public Referee {
  using G = Host::Game;
  using Codec = G::Codec;

 public:
  BuiltinReferee(const GameSetup& setup, const G::Seed& seed)
      : game_(std::make_shared<const G>(Codec::read_options(setup.options), seed)),
        state_(game_->start()),
        seats_(setup.seats) {
    if (!setup.position.is_null()) {
      go_to(setup);
    }
  }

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
  /// Fields that the position lacks are those of the usual start, and secrets come from the seed.
  void go_to(const GameSetup& setup) {
    Json seen = observe(0);
    if (!setup.position.is_object()) {
      throw InputError("a position is a JSON object, as `agon replay LOG --turn N --json` prints");
    }
    if constexpr (requires { Host::forget_start(seen); }) {
      Host::forget_start(seen);
    }
    for (const auto& [key, value] : setup.position.items()) {
      if (!seen.contains(key)) {
        std::vector<std::string> keys;
        for (const auto& each : seen.items()) {
          keys.push_back(each.key());
        }
        throw InputError(unknown_choice_message("field", key, keys));
      }
      seen[key] = value;
    }
    if constexpr (requires { Host::settle_position(*game_, seen); }) {
      Host::settle_position(*game_, seen);
    }
    Rng rng(derive_number(setup.seed, "secrets of the position"));
    const Position<G> position =
        G::restore(game_->options(), Codec::read_observation(seen), rng, game_);
    game_ = position.game;
    state_ = position.state;
    if (game_->done(state_)) {
      throw InputError("the game is over in this position. Choose an earlier one");
    }
  }

  std::shared_ptr<const G> game_;
  G::State state_;
  int seats_;
  bool forfeited_ = false;
};

template <class Host>
class BuiltinPresenter final : public Presenter {
 public:
  explicit BuiltinPresenter(const BuiltinReferee<Host>& referee)
      : game_(referee.game()), state_(referee.state()) {}

  std::string draw(const Json* next, bool color) override {
    return Host::draw(game_, state_, read(next), color);
  }
  std::string describe(int /*seat*/, const Json& action) override {
    return Host::describe(game_, *read(&action));
  }
  OrderedJson scene(const Json* next, std::optional<int> viewer) override {
    OrderedJson scene = Host::scene(game_, state_, read(next));
    if constexpr (requires { &Host::secrets; }) {
      if (next != nullptr && !viewer) {
        scene.update(Host::secrets(game_, state_));
      }
    }
    return scene;
  }

  OrderedJson brief_scene(const Json& next, bool is_first) override {
    if constexpr (requires { &Host::brief_scene; }) {
      return Host::brief_scene(game_, state_, *read(&next), is_first);
    }
    return Presenter::brief_scene(next, is_first);
  }

  OrderedJson preview(const Json& action, int seat) override {
    if constexpr (requires { &Host::preview; }) {
      return Host::preview(game_, state_, *read(&action));
    }
    return Presenter::preview(action, seat);
  }

  std::string goal() override { return Host::goal(game_); }
  std::string remaining(int seat) override { return Host::remaining(game_, state_, seat); }

  std::optional<MoveArrays> arrays(const Json& next) override {
    return MoveArrays{ArrayForm<G>::shape(game_), board_array(game_, state_),
                      ArrayForm<G>::number(state_, *read(&next))};
  }

  std::optional<BestMove> best_now() override {
    if constexpr (requires { Host::best_now(game_, state_); }) {
      return Host::best_now(game_, state_);
    }
    return std::nullopt;
  }

 private:
  using G = Host::Game;

  /// Null for null. The action lasts until the next call.
  const G::Action* read(const Json* action) {
    return action == nullptr ? nullptr : &action_.emplace(G::Codec::read_action(game_, *action));
  }

  const G& game_;
  const G::State& state_;
  std::optional<typename G::Action> action_;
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

  [[nodiscard]] bool has_review() const override {
    return requires { &Host::best_now; };
  }

  [[nodiscard]] bool takes_positions() const override { return true; }

  [[nodiscard]] RunningGame start(const GameSetup& setup) const override {
    if constexpr (requires { typename Host::InProcess; }) {
      if constexpr (!std::is_same_v<Host, typename Host::InProcess>) {
        if (setup.in_process) {
          return BuiltinGame<typename Host::InProcess>().start(setup);
        }
      }
    }
    typename Host::Game::Seed seed{};
    if constexpr (!std::is_integral_v<decltype(seed)>) {
      seed = setup.seed;
    } else if (const auto number = parse_number<std::uint64_t>(setup.seed)) {
      seed = *number;
    } else {
      throw InputError(fmt::format("the seed of {} is a whole number from 0 to {}, not {}",
                                   info_.name, UINT64_MAX, excerpt(setup.seed)));
    }
    auto referee = std::make_unique<BuiltinReferee<Host>>(setup, seed);
    auto presenter = std::make_unique<BuiltinPresenter<Host>>(*referee);
    return {std::move(referee), std::move(presenter)};
  }

  [[nodiscard]] std::vector<Assignments> read_boards(const std::string& path) const override {
    if constexpr (requires { Host::read_boards(path); }) {
      return Host::read_boards(path);
    }
    return GameType::read_boards(path);
  }

  [[nodiscard]] ForeignRecord import_record(const std::string& path,
                                            const ImportSetup& setup) const override {
    if constexpr (requires { Host::import_record(path, setup); }) {
      return Host::import_record(path, setup);
    }
    return GameType::import_record(path, setup);
  }

  [[nodiscard]] ExportedRecord export_record(const std::string& format,
                                             const fs::path& log) const override {
    if constexpr (requires { Host::kExportFormat; }) {
      if (format != Host::kExportFormat) {
        throw InputError(unknown_choice_message("format", format, {Host::kExportFormat}));
      }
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
      flags += flags.empty() && !Host::kExportNeedsSeed ? "" : " --seed " + match.header.seed;
      return {Host::export_record(match), flags};
    }
    return GameType::export_record(format, log);
  }

 private:
  GameInfo info_ = Host::Game::Codec::info();
};

}  // namespace agon::judge
