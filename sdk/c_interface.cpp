#include <agon/agon.h>
#include <agon/games/list.hpp>
#include <agon/header/any_game.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <utility>

struct agon_env {  // NOLINT(readability-identifier-naming)
  virtual ~agon_env() = default;
  [[nodiscard]] virtual agon_env* copy() const = 0;
  virtual int move_count() = 0;
  virtual agon::Json move(int index) = 0;
  virtual double step_move(int index) = 0;
  virtual double step(const agon::Json& action) = 0;
  [[nodiscard]] virtual double score(int seat) const = 0;
  [[nodiscard]] virtual int to_move() const = 0;
  [[nodiscard]] virtual bool done() const = 0;
  [[nodiscard]] virtual agon::Json observation() const = 0;

  std::string text;  ///< The last string that was returned to C.
};

namespace agon {
namespace {

template <Game G>
class CEnv final : public agon_env {
 public:
  CEnv(const Json& options, const Json& observation, Rng rng)
      : position_(G::restore(G::Codec::read_options(options),
                             G::Codec::read_observation(observation), rng, nullptr)) {}

  [[nodiscard]] agon_env* copy() const override { return new CEnv(position_, moves_); }
  int move_count() override { return static_cast<int>(moves().size()); }

  Json move(int index) override {
    Json json;
    G::Codec::write_action(json, move_at(index));
    return json;
  }

  double step_move(int index) override { return play(move_at(index)); }

  double step(const Json& action) override {
    const auto parsed = G::Codec::read_action(game(), action);
    if (done() || !game().legal(position_.state, parsed)) {
      throw InputError(done() ? "the game is over" : "the rules do not allow that action");
    }
    return play(parsed);
  }

  [[nodiscard]] double score(int seat) const override {
    return seat >= 0 && seat < kSeats ? game().score(position_.state, seat) : 0;
  }
  [[nodiscard]] int to_move() const override { return game().to_move(position_.state); }
  [[nodiscard]] bool done() const override { return game().done(position_.state); }

  [[nodiscard]] Json observation() const override {
    Json json;
    G::Codec::write_observation(json, game().observe(position_.state, to_move()));
    return json;
  }

 private:
  using Moves = std::vector<typename G::Action>;
  static constexpr int kSeats = std::is_same_v<G, Elimination> ? 2 : 1;

  CEnv(Position<G> position, std::shared_ptr<const Moves> moves)
      : position_(std::move(position)), moves_(std::move(moves)) {}

  [[nodiscard]] const G& game() const { return *position_.game; }

  const Moves& moves() {
    if (!moves_) {
      Moves found;
      if (!done()) {
        game().moves(position_.state, found);
      }
      moves_ = std::make_shared<const Moves>(std::move(found));
    }
    return *moves_;
  }

  const G::Action& move_at(int index) {
    if (index < 0 || index >= move_count()) {
      throw InputError(cat("there is no move ", index, "; there are ", move_count()));
    }
    return moves()[index];
  }

  double play(const G::Action& action) {
    const double reward = game().apply(position_.state, action);
    moves_ = nullptr;
    return reward;
  }

  Position<G> position_;
  std::shared_ptr<const Moves> moves_;  ///< Null until moves() is first called.
};

/// The environment of a header game.
class HeaderCEnv final : public agon_env {
 public:
  explicit HeaderCEnv(CheckedEnv env) : env_(std::move(env)) {}

  [[nodiscard]] agon_env* copy() const override {
    auto* twin = new HeaderCEnv(env_);
    twin->moves_ = moves_;
    return twin;
  }
  int move_count() override {
    if (!moves_) {
      const std::span<const std::byte> bytes = env_.moves(to_move());
      moves_ = std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
    }
    return static_cast<int>(moves_->size() / env_.game().action->size);
  }
  Json move(int index) override { return env_.game().action_json(move_at(index)); }
  double step_move(int index) override { return play(move_at(index)); }
  double step(const Json& action) override { return play(env_.game().read_action(action).get()); }
  [[nodiscard]] double score(int seat) const override {
    return seat >= 0 && seat < env_->seats() ? env_->score(seat) : 0;
  }
  [[nodiscard]] int to_move() const override { return env_->to_move(); }
  [[nodiscard]] bool done() const override { return env_.done(); }
  [[nodiscard]] Json observation() const override { return env_.observation(env_.viewer()); }

 private:
  const void* move_at(int index) {
    require_range("the move's index", index, 0, move_count() - 1);
    return &moves_->at(index * env_.game().action->size);
  }

  double play(const void* action) {
    const double reward = env_.step(action);
    moves_ = nullptr;
    return reward;
  }

  CheckedEnv env_;
  std::shared_ptr<const std::vector<std::byte>> moves_;  ///< Null until they are first asked for.
};

agon_env* make_env(const StartMessage& start, const Json& observation, std::uint64_t seed) {
  if (const std::string library = library_of_this_match(); !library.empty()) {
    CheckedEnv env(
        load_game(library),
        {{"options", start.options}, {"seats", start.seats}, {"map", map_json(start.map)}}, 0);
    env.restore(observation, start.seat, seed);
    return new HeaderCEnv(std::move(env));
  }
#define AGON_TRY(folder, Rules)                                    \
  if (start.game == #folder) {                                     \
    return new CEnv<Rules>(start.options, observation, Rng(seed)); \
  }
  AGON_FOR_EACH_GAME(AGON_TRY)
#undef AGON_TRY
  throw InputError(cat(excerpt(start.game), " is neither built in nor a header game"));
}

thread_local const char* last_error = "";

/// Returns `work()`. If that throws, it saves the message and returns `on_error`, because no
/// exception may reach C.
template <class Result, class Work>
Result guarded(Result on_error, Work work) {
  try {
    return work();
  } catch (const std::exception&) {
    last_error = detail::current_failure();
    return on_error;
  }
}

int store_reward(double value, double* reward) {
  if (reward != nullptr) {
    *reward = value;
  }
  return 0;
}

}  // namespace
}  // namespace agon

using agon::guarded;

agon_env* agon_env_from_turn(const char* start_line, const char* turn_line, uint64_t seed) {
  using namespace agon;
  return guarded<agon_env*>(nullptr, [&] {
    const StartMessage start = read_start(parse_json(start_line));
    const Json turn = parse_json(turn_line);
    return make_env(start, field(turn, "observation"), seed);
  });
}

agon_env* agon_env_copy(const agon_env* env) {
  return guarded<agon_env*>(nullptr, [&] { return env->copy(); });
}

void agon_env_free(agon_env* env) { delete env; }

int agon_env_move_count(agon_env* env) {
  return guarded(0, [&] { return env->move_count(); });
}

const char* agon_env_move(agon_env* env, int index) {
  return guarded<const char*>(nullptr,
                              [&] { return (env->text = agon::dump(env->move(index))).c_str(); });
}

int agon_env_step_move(agon_env* env, int index, double* reward) {
  return guarded(-1, [&] { return agon::store_reward(env->step_move(index), reward); });
}

int agon_env_step(agon_env* env, const char* action, double* reward) {
  return guarded(-1,
                 [&] { return agon::store_reward(env->step(agon::parse_json(action)), reward); });
}

double agon_env_score(const agon_env* env, int seat) { return env->score(seat); }

int agon_env_to_move(const agon_env* env) { return env->to_move(); }

int agon_env_done(const agon_env* env) { return env->done() ? 1 : 0; }

const char* agon_env_observation(agon_env* env) {
  return guarded<const char*>(nullptr,
                              [&] { return (env->text = agon::dump(env->observation())).c_str(); });
}

const char* agon_last_error() { return agon::last_error; }
