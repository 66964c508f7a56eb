// Env for a header game.
//
// Seats that move at once are stepped one after another, so every game has the same interface. The
// environment holds their actions back, and plays the round when the last one comes.
#pragma once

#include <agon/env.hpp>
#include <agon/header/requirements.hpp>

#include <memory>
#include <stdexcept>

namespace agon {

/// Copies are cheap and independent: each has its own state, and they share the rules.
template <HeaderGame G>
class Env<G> {
 public:
  using Game = G;
  using State = G::State;
  using Action = G::Action;
  using Observation = detail::ObservationOf<G>::Type;
  using Options = detail::OptionsOf<G>::Type;

  static constexpr bool kMovesAtOnce = detail::MovesAtOnce<G>;
  /// How many random actions moves() gives in a game that cannot list them all.
  static constexpr int kSampledMoves = 64;

  struct Step {
    double reward;  ///< The change in the mover's score.
    bool done;
  };

  /// All that changes in a match.
  struct Position {
    State state;
    Rng chance;
    Seats waiting;  ///< The seats whose actions the round still needs.
    int first = 0;  ///< The first of them to be stepped is this one, or the next after it.
    std::array<Action, kMovesAtOnce ? kMaxSeats : 0> chosen{};
  };

  explicit Env(const MatchSetup<Options>& setup = {}, std::uint64_t seed = 0)
      : match_(std::make_shared<const Match>(setup)) {
    reset(seed);
  }

  /// Starts a new game with the same options, seats and map.
  void reset(std::uint64_t seed) {
    now_.chance = Rng(seed);
    now_.state = game().start(now_.chance);
    now_.first = 0;
    begin_round();
  }

  /// Goes to a position that `seat` sees as `seen`. What that hides is drawn from `rng`.
  void restore(const Observation& seen, int seat, Rng& rng) {
    if constexpr (detail::HasSecrets<G>) {
      now_.state = game().restore(seen, rng);
    } else {
      now_.state = seen;
    }
    now_.chance = Rng(rng());
    now_.first = seat;
    begin_round();
  }

  /// A copy in which all that the seat to move cannot know is drawn again: hidden information,
  /// future chance, and the other seats' actions of this round.
  [[nodiscard]] Env resampled(Rng& rng) const {
    Env other = *this;
    other.restore(observe(), std::max(0, to_move()), rng);
    return other;
  }

  /// Plays for the seat to move. Throws std::invalid_argument, and changes nothing, if the action
  /// is illegal or the game is over.
  Step step(const Action& action) {
    const int seat = to_move();
    if (seat == kNobody || !legal(seat, action)) [[unlikely]] {
      detail::refuse_step(done());
    }
    const double before = score(seat);
    apply(action);
    return {score(seat) - before, done()};
  }

  /// As step(), for an action that is known to be legal.
  void apply(const Action& action) {
    if constexpr (kMovesAtOnce) {
      const int seat = to_move();
      now_.chosen[seat] = action;
      now_.waiting.remove(seat);
      if (!now_.waiting.empty()) {
        return;
      }
      game().play(now_.state, now_.chosen, now_.chance);
    } else {
      game().play(now_.state, action, now_.chance);
    }
    begin_round();
  }

  /// The seat that step() plays for; kNobody when the game is over.
  [[nodiscard]] int to_move() const {
    const unsigned later = kMovesAtOnce ? now_.waiting.bits >> now_.first << now_.first : 0;
    return done() ? kNobody : std::countr_zero(later != 0 ? later : now_.waiting.bits);
  }
  /// The seats that have yet to move in this round.
  [[nodiscard]] Seats movers() const { return now_.waiting; }
  [[nodiscard]] bool done() const { return now_.waiting.empty(); }
  [[nodiscard]] double score(int seat = 0) const { return game().score(now_.state, seat); }

  [[nodiscard]] Observation observe([[maybe_unused]] int seat) const {
    if constexpr (detail::HasSecrets<G>) {
      return game().observe(now_.state, seat);
    } else {
      return now_.state;
    }
  }
  /// The observation of the seat to move.
  [[nodiscard]] Observation observe() const { return observe(done() ? now_.first : to_move()); }

  [[nodiscard]] bool legal(int seat, const Action& action) const {
    if constexpr (detail::ChecksActions<G>) {
      return game().legal(now_.state, seat, action);
    } else {
      return std::ranges::any_of(
          listed_moves(seat), [&](const Action& each) { return detail::are_same(each, action); });
    }
  }

  /// The legal actions of the seat to move. If the game cannot list them, they are a random sample.
  [[nodiscard]] std::vector<Action> moves() const {
    std::vector<Action> actions;
    if (!done()) {
      moves(to_move(), actions);
    }
    return actions;
  }

  /// Replaces `actions` by those of `seat`.
  void moves(int seat, std::vector<Action>& actions) const {
    actions.clear();
    if constexpr (detail::ListsMoves<G>) {
      game().moves(now_.state, seat, actions);
      if (actions.empty()) [[unlikely]] {
        throw std::logic_error("moves() lists nothing for a seat that is to move. Let it pass");
      }
    } else {
      for (Rng rng(Rng(now_.chance)(), seat + 1); actions.size() < kSampledMoves;) {
        actions.push_back(random_action(seat, rng));
      }
    }
  }

  [[nodiscard]] Action random_action(int seat, Rng& rng) const {
    if constexpr (detail::DrawsActions<G>) {
      return game().random_action(now_.state, seat, rng);
    } else {
      return rng.pick(listed_moves(seat));
    }
  }
  [[nodiscard]] Action random_action(Rng& rng) const { return random_action(to_move(), rng); }

  [[nodiscard]] const MatchSetup<Options>& setup() const { return match_->setup; }
  [[nodiscard]] const Options& options() const { return setup().options; }
  [[nodiscard]] int seats() const { return setup().seats; }
  [[nodiscard]] const G& game() const { return match_->rules; }
  [[nodiscard]] const State& state() const { return now_.state; }
  /// Assigning to it is the quickest way to go back to an earlier position.
  Position& position() { return now_; }

  /// Call it after changing position().state.
  void begin_round() {
    if constexpr (kMovesAtOnce) {
      now_.waiting = game().to_move(now_.state);
      now_.chosen = {};
    } else {
      const int seat = game().to_move(now_.state);
      now_.waiting.bits = seat < 0 ? 0 : 1U << seat;
    }
  }

 private:
  struct Match {
    explicit Match(const MatchSetup<Options>& given) : setup(given), rules(make_rules(setup)) {}

    MatchSetup<Options> setup;
    G rules;
  };

  static G make_rules([[maybe_unused]] const MatchSetup<Options>& setup) {
    if constexpr (std::is_aggregate_v<G> || !std::constructible_from<G, decltype(setup)>) {
      return G{};
    } else {
      return G(setup);
    }
  }

  /// The result lasts until this thread's next call.
  [[nodiscard]] const std::vector<Action>& listed_moves(int seat) const {
    thread_local std::vector<Action> actions;
    moves(seat, actions);
    return actions;
  }

  std::shared_ptr<const Match> match_;
  Position now_{};
};

}  // namespace agon
