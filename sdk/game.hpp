// The concepts Rules and Game, which every built-in game meets. The searches, Env and the judge all
// use this one definition.
//
// A game object holds the options, the seed and any large constant data that follows from them. Its
// methods are const and safe to call from many threads. Everything that changes is in a State.
#pragma once

#include <agon/protocol/json.hpp>
#include <agon/random.hpp>
#include <agon/settings.hpp>

#include <concepts>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace agon {

/// What the judge needs to know about a game: its name, seats, default limits and options.
struct GameInfo {
  std::string name;
  std::string summary;
  int min_seats = 1;
  int max_seats = 1;
  bool higher_is_better = true;
  bool secret_seed = false;  ///< The seed may be any text, and agents must not learn it.
  int move_ms = 1000;
  int bank_ms = 0;
  std::vector<Setting> options;
  std::vector<std::string> hidden_options;  ///< Never sent to agents: they reveal the position.
  Assignments series_options;               ///< Defaults that apply instead in a series of matches.
  bool shows_map = true;                    ///< Whether agents are sent the match's map.
};

/// A state with the game that it belongs to.
template <class G>
struct Position {
  std::shared_ptr<const G> game;
  G::State state;
};

inline constexpr std::size_t kMaxStateBytes = 512;

/// The rules of a game. Playing a move must use no JSON, heap allocation or virtual call.
template <class G>
concept Rules =
    std::is_trivially_copyable_v<typename G::State> &&
    sizeof(typename G::State) <= kMaxStateBytes &&
    std::constructible_from<G, typename G::Options, typename G::Seed> &&
    requires(const G& game, G::State& state, const G::Action& action, int seat, Rng& rng,
             std::vector<typename G::Action>& actions, const G::Options& options,
             const G::Observation& seen, const std::shared_ptr<const G>& previous) {
      { game.options() } -> std::convertible_to<typename G::Options>;
      { game.start() } -> std::same_as<typename G::State>;
      { game.done(state) } -> std::same_as<bool>;
      { game.to_move(state) } -> std::same_as<int>;
      { game.legal(state, action) } -> std::same_as<bool>;
      // Replaces `actions` by the moves worth searching: all legal, and at least one.
      game.moves(state, actions);
      // Plays a legal action in a game that is not over, and gives the mover's reward.
      { game.apply(state, action) } -> std::convertible_to<double>;
      { game.score(state, seat) } -> std::convertible_to<double>;
      // The observation of `seat`, built field by field so that no secret can leak.
      { game.observe(state, seat) } -> std::same_as<typename G::Observation>;
      game.board(state);
      // Makes a position that matches an observation, and draws hidden information from `rng`. It
      // reuses the game object `previous`, which may be null, if that matches too.
      { G::restore(options, seen, rng, previous) } -> std::same_as<Position<G>>;
    };

/// Rules, plus a Codec that converts to and from JSON. Its readers throw an InputError that says
/// what is wrong.
template <class G>
concept Game = Rules<G> && requires(const G& game, const Json& in, Json& out,
                                    const G::Action& action, const G::Observation& seen) {
  { G::Codec::info() } -> std::convertible_to<GameInfo>;
  { G::Codec::read_options(in) } -> std::same_as<typename G::Options>;
  { G::Codec::read_observation(in) } -> std::same_as<typename G::Observation>;
  G::Codec::write_observation(out, seen);
  { G::Codec::read_action(game, in) } -> std::same_as<typename G::Action>;
  G::Codec::write_action(out, action);
};

}  // namespace agon
