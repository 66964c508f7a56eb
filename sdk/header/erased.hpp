// Makes the AnyGame of a header game. Only the game's own build includes this.
#pragma once

#include <agon/header/any_game.hpp>
#include <agon/header/search.hpp>

#include <cstring>

namespace agon::detail {

template <HeaderGame G>
class ErasedEnv final : public AnyEnv {
  using Action = G::Action;
  using Observation = Env<G>::Observation;

 public:
  explicit ErasedEnv(Env<G> env) : env_(std::move(env)) {}

  static AnyEnv* make(const char* text, std::uint64_t seed, const char** failure) {
    try {
      MatchSetup<typename Env<G>::Options> setup;
      read_setup(text, type_of<typename Env<G>::Options>(), &setup.options, setup.seats, setup.map);
      return new ErasedEnv(Env<G>(setup, seed));
    } catch (...) {
      *failure = current_failure();
      return nullptr;
    }
  }

  [[nodiscard]] AnyEnv* copy() const override { return new ErasedEnv(env_); }
  void reset(std::uint64_t seed) override {
    guarded([&] { env_.reset(seed); });
  }
  void restore(const void* observation, int seat, std::uint64_t seed) override {
    Rng rng(seed);
    guarded([&] { env_.restore(*static_cast<const Observation*>(observation), seat, rng); });
  }
  double step(const void* action) override {
    return guarded([&] { return env_.step(load(action)).reward; });
  }
  bool accepts(const void* action) override {
    return guarded([&] { return !env_.done() && env_.legal(env_.to_move(), load(action)); });
  }
  double advance(const void* action, void* observation, bool& is_done) override {
    return guarded([&] {
      const int seat = env_.to_move();
      const double before = env_.score(seat);
      env_.apply(load(action));
      is_done = env_.done();
      if (!is_done) {
        new (observation) Observation(env_.observe());
      }
      return env_.score(seat) - before;
    });
  }
  void forfeit([[maybe_unused]] int seat) override {
    if constexpr (Forfeits<G>) {
      guarded([&] {
        env_.game().forfeit(env_.position().state, seat);
        env_.begin_round();
      });
    }
  }
  void seed_chance(std::uint64_t seed) override { env_.position().chance = Rng(seed); }

  [[nodiscard]] int seats() const override { return env_.seats(); }
  [[nodiscard]] int to_move() const override { return env_.to_move(); }
  [[nodiscard]] Seats movers() const override { return env_.movers(); }
  double score(int seat) override {
    return guarded([&] { return env_.score(seat); });
  }
  void observe(int seat, void* observation) override {
    guarded([&] { new (observation) Observation(env_.observe(seat)); });
  }
  bool legal(int seat, const void* action) override {
    return guarded([&] { return env_.legal(seat, load(action)); });
  }
  std::span<const std::byte> moves(int seat) override {
    thread_local std::vector<Action> actions;
    guarded([&] { env_.moves(seat, actions); });
    return std::as_bytes(std::span(actions));
  }

  void search(Search method, std::uint64_t seed, const SearchOptions& options,
              void* action) override {
    guarded([&] {
      Rng rng(seed);
      if (env_.done()) {
        throw std::invalid_argument("the game is over");
      }
      switch (method) {
        case Search::random: store(env_.random_action(rng), action); break;
        case Search::greedy: store(greedy_action(env_, rng, options.deadline), action); break;
        case Search::sampled: store(sampled_action(env_, rng, options), action); break;
        case Search::mcts: store(mcts_action(env_, rng, options), action); break;
      }
    });
  }

  void default_action(void* action) override { store(Action{}, action); }
  bool largest_action([[maybe_unused]] void* action) override {
    if constexpr (HasLargestAction<G>) {
      guarded([&] { store(env_.game().largest_action(), action); });
    }
    return HasLargestAction<G>;
  }
  std::span<std::byte> position() override {
    return std::as_writable_bytes(std::span(&env_.position(), 1));
  }

  const char* text() override {
    thread_local std::string drawn;
    Picture picture;
    draw(kNobody, picture);
    guarded([&] { drawn = text_of(picture); });
    return drawn.c_str();
  }

  void draw([[maybe_unused]] int seat, Picture& picture) override {
    Grid<Action> grid;
    guarded([&] {
      if constexpr (Draws<G, typename G::State>) {
        if (seat == kNobody) {
          env_.game().draw(env_.state(), grid);
          return;
        }
      }
      if constexpr (Draws<G, Observation>) {
        env_.game().draw(seat == kNobody ? env_.observe() : env_.observe(seat), grid);
      }
    });
    picture = std::move(grid);
  }

  void describe([[maybe_unused]] int seat, [[maybe_unused]] const void* action,
                [[maybe_unused]] std::string& words) override {
    if constexpr (Describes<G>) {
      guarded([&] { words = env_.game().describe(env_.state(), seat, load(action)); });
    }
  }

 private:
  static Action load(const void* bytes) {
    Action action{};
    std::memcpy(&action, bytes, sizeof action);
    return action;
  }
  static void store(const Action& action, void* bytes) {
    std::memcpy(bytes, &action, sizeof action);
  }

  template <class Work>
  std::invoke_result_t<Work> guarded(Work work) {
    try {
      return work();
    } catch (...) {
      failure_ = failure_ != nullptr ? failure_ : current_failure();
      return std::invoke_result_t<Work>();
    }
  }

  Env<G> env_;
};

template <HeaderGame G>
const AnyGame& any_game() {
  static const AnyGame game{.observation = &type_of<typename Env<G>::Observation>(),
                            .action = &type_of<typename G::Action>(),
                            .has_secrets = HasSecrets<G>,
                            .moves_at_once = MovesAtOnce<G>,
                            .lists_moves = ListsMoves<G>,
                            .make_env = &ErasedEnv<G>::make};
  return game;
}

}  // namespace agon::detail
