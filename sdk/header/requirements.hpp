// What a header game must have and may have. Each thing that it lacks gets one plain sentence.
#pragma once

#include <agon/header/fields.hpp>
#include <agon/header/grid.hpp>
#include <agon/header/types.hpp>
#include <agon/random.hpp>

#include <concepts>
#include <vector>

namespace agon::detail {

inline constexpr std::size_t kMaxHeaderStateBytes = std::size_t{1} << 20U;

template <class G>
concept HasSecrets = requires { typename G::Observation; };

template <class G>
struct ObservationOf {
  using Type = G::State;
};
template <HasSecrets G>
struct ObservationOf<G> {
  using Type = G::Observation;
};

template <class G>
struct OptionsOf {
  using Type = NoOptions;
};
template <class G>
  requires requires { typename G::Options; }
struct OptionsOf<G> {
  using Type = G::Options;
};

template <class G>
concept MovesAtOnce = requires(const G& game, const G::State& state) {
  { game.to_move(state) } -> std::same_as<Seats>;
};

template <class G>
concept ListsMoves =
    requires(const G& game, const G::State& state, std::vector<typename G::Action>& moves) {
      game.moves(state, 0, moves);
    };

template <class G>
concept DrawsActions = requires(const G& game, const G::State& state, Rng& rng) {
  { game.random_action(state, 0, rng) } -> std::same_as<typename G::Action>;
};

template <class G>
concept ChecksActions = requires(const G& game, const G::State& state, const G::Action& action) {
  { game.legal(state, 0, action) } -> std::same_as<bool>;
};

template <class G>
concept Estimates = requires(const G& game, const G::State& state) {
  { game.estimate(state, 0) } -> std::convertible_to<double>;
};

template <class G, class Shown>
concept Draws = requires(const G& game, const Shown& shown, Grid<typename G::Action>& grid) {
  game.draw(shown, grid);
};

template <class G>
concept Forfeits = requires(const G& game, G::State& state) { game.forfeit(state, 0); };

template <class G>
concept Describes = requires(const G& game, const G::State& state, const G::Action& action) {
  { game.describe(state, 0, action) } -> std::convertible_to<std::string>;
};

template <class G>
concept HasLargestAction = requires(const G& game) {
  { game.largest_action() } -> std::same_as<typename G::Action>;
};

template <class G>
constexpr void check_types() {
  using State = G::State;
  using Action = G::Action;
  using Seen = ObservationOf<G>::Type;
  using Options = OptionsOf<G>::Type;
  static_assert(std::is_trivially_copyable_v<State> && std::is_trivially_copyable_v<Action> &&
                    std::is_trivially_copyable_v<Seen>,
                "State, Action and Observation must be plain values. Use std::array or agon::List "
                "in place of std::vector and std::string");
  static_assert(sizeof(State) <= kMaxHeaderStateBytes && sizeof(Seen) <= kMaxHeaderStateBytes,
                "a State or an Observation may have at most 1 MiB. Put constant data in the rules");
  static_assert(HasSecrets<G> || HasFields<State>,
                "State must list its fields with AGON_FIELDS(...), because agents are sent it. To "
                "hide some, add a struct Observation");
  static_assert(HasFields<Seen>, "Observation must list its fields with AGON_FIELDS(...)");
  static_assert(!std::is_class_v<Action> || HasFields<Action> || Sequence<Action>::value,
                "Action must list its fields with AGON_FIELDS(...)");
  static_assert(HasFields<Options>, "Options must list its fields with AGON_FIELDS(...)");
  static_assert(
      std::constructible_from<G, const MatchSetup<Options>&> || std::default_initializable<G>,
      "the rules need no constructor, or one that takes const agon::MatchSetup<Options>&");
}

/// An optional function with a wrong signature would otherwise be left unused without a word.
template <class G>
constexpr void check_optional_functions() {
  static_assert(
      ListsMoves<G> || !requires { &G::moves; },
      "write: void moves(const State&, int seat, std::vector<Action>& moves) const");
  static_assert(
      DrawsActions<G> || !requires { &G::random_action; },
      "write: Action random_action(const State&, int seat, agon::Rng&) const");
  static_assert(
      ChecksActions<G> || !requires { &G::legal; },
      "write: bool legal(const State&, int seat, const Action&) const");
  static_assert(
      Estimates<G> || !requires { &G::estimate; },
      "write: double estimate(const State&, int seat) const");
  static_assert(
      Forfeits<G> || !requires { &G::forfeit; }, "write: void forfeit(State&, int seat) const");
  static_assert(
      Describes<G> || !requires { &G::describe; },
      "write: std::string describe(const State&, int seat, const Action&) const");
  static_assert(
      HasLargestAction<G> || !requires { &G::largest_action; },
      "write: Action largest_action() const");
  static_assert(
      Draws<G, typename G::State> || Draws<G, typename ObservationOf<G>::Type> || !requires {
        &G::draw;
      }, "write: void draw(const State&, agon::Grid<Action>&) const");
  static_assert(
      HasSecrets<G> || !requires { &G::observe; },
      "the rules have observe(), so they need a type called Observation");
}

template <class G>
constexpr void check_functions() {
  using State = G::State;
  using Action = G::Action;
  static_assert(
      requires(const G& game, Rng& rng) {
        { game.start(rng) } -> std::same_as<State>;
      }, "the rules need: State start(agon::Rng& chance) const");
  static_assert(
      MovesAtOnce<G> ||
          requires(const G& game, const State& state) {
            { game.to_move(state) } -> std::same_as<int>;
          },
      "the rules need: int to_move(const State&) const. For simultaneous moves it returns "
      "agon::Seats");
  static_assert(
      MovesAtOnce<G> || requires(const G& game, State& state, const Action& action, Rng& rng) {
        game.play(state, action, rng);
      }, "the rules need: void play(State&, const Action&, agon::Rng& chance) const");
  static_assert(
      !MovesAtOnce<G> || requires(const G& game, State& state, const Moves<Action>& moves,
                                  Rng& rng) { game.play(state, moves, rng); },
      "the rules need: void play(State&, const agon::Moves<Action>&, agon::Rng& chance) const");
  static_assert(
      !requires(const G& game, const State& state, Rng& rng) {
        game.play(state, std::conditional_t<MovesAtOnce<G>, Moves<Action>, Action>{}, rng);
      }, "play() must take State&, or its changes are lost");
  static_assert(
      requires(const G& game, const State& state) {
        { game.score(state, 0) } -> std::convertible_to<double>;
      }, "the rules need: double score(const State&, int seat) const");
  static_assert(ListsMoves<G> || (DrawsActions<G> && ChecksActions<G>),
                "the rules need: void moves(const State&, int seat, std::vector<Action>& moves) "
                "const. If there are too many to list, they need random_action() and legal()");
  if constexpr (HasSecrets<G>) {
    static_assert(
        requires(const G& game, const State& state) {
          { game.observe(state, 0) } -> std::same_as<typename G::Observation>;
        }, "the rules need: Observation observe(const State&, int seat) const");
    static_assert(
        requires(const G& game, const G::Observation& seen, Rng& rng) {
          { game.restore(seen, rng) } -> std::same_as<State>;
        }, "the rules need: State restore(const Observation&, agon::Rng&) const");
  }
}

template <class G>
constexpr bool check_rules() {
  static_assert(requires { typename G::State; }, "the rules need a type called State");
  static_assert(requires { typename G::Action; }, "the rules need a type called Action");
  if constexpr (requires {
                  typename G::State;
                  typename G::Action;
                }) {
    check_types<G>();
    check_optional_functions<G>();
    check_functions<G>();
  }
  return true;
}

}  // namespace agon::detail
