// Env, the environment that an agent gets: a game and its current state in one object, which you
// can reset, step, observe and copy. Each game's own env.hpp adds helpers.
#pragma once

#include <agon/game.hpp>

#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

namespace agon {

namespace detail {

[[noreturn, gnu::noinline]] inline void refuse_step(bool is_done) {
  throw std::invalid_argument(is_done ? "step() after the end of the game; check done() first"
                                      : "step() with an illegal action");
}

}  // namespace detail

/// Copies are cheap and independent: each has its own state, and they share the constant data.
/// header/env.hpp has the form for a header game.
template <class G>
class Env {
  static_assert(Rules<G>, "this is no game. An agent of a header game includes \"agon_game.hpp\"");

 public:
  using Game = G;
  using Options = G::Options;
  using State = G::State;
  using Action = G::Action;
  using Observation = G::Observation;
  using Board = std::remove_cvref_t<decltype(std::declval<G>().board(std::declval<State>()))>;
  using Reward = decltype(std::declval<G>().apply(std::declval<State&>(), std::declval<Action>()));

  struct Step {
    Board board;
    Reward reward;
    bool done;
  };

  /// Throws InputError if an option is out of range.
  explicit Env(const Options& options = {}, const G::Seed& seed = {})
      : game_(std::make_shared<const G>(options, seed)), state_(game_->start()) {}

  explicit Env(Position<G> position) : game_(std::move(position.game)), state_(position.state) {}

  /// Starts a new game with the same options.
  Board reset(const G::Seed& seed) {
    *this = Env(options(), seed);
    return board();
  }

  /// Plays for the seat to move. Throws std::invalid_argument, and changes nothing, if the action
  /// is illegal or the game is over.
  Step step(const Action& action) {
    if (done() || !game_->legal(state_, action)) [[unlikely]] {
      detail::refuse_step(done());
    }
    const Reward reward = game_->apply(state_, action);
    return {game_->board(state_), reward, done()};
  }

  /// The observation of the seat to move.
  [[nodiscard]] Observation observe() const { return game_->observe(state_, to_move()); }
  [[nodiscard]] decltype(auto) board() const { return game_->board(state_); }
  [[nodiscard]] bool done() const { return game_->done(state_); }
  [[nodiscard]] int to_move() const { return game_->to_move(state_); }
  [[nodiscard]] auto score(int seat = 0) const { return game_->score(state_, seat); }
  [[nodiscard]] const Options& options() const { return game_->options(); }

  /// The legal moves that are worth searching. A game may leave out moves that achieve nothing.
  [[nodiscard]] std::vector<Action> moves() const {
    std::vector<Action> actions;
    game_->moves(state_, actions);
    return actions;
  }

  /// For search at full speed: copy state(), and call game().apply() on the copy.
  [[nodiscard]] const G& game() const { return *game_; }
  [[nodiscard]] const State& state() const { return state_; }

 protected:
  State& mutable_state() { return state_; }

 private:
  std::shared_ptr<const G> game_;
  State state_;
};

}  // namespace agon
