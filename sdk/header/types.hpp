// The types that a header game's functions take and return.
#pragma once

#include <agon/protocol/game_map.hpp>

#include <array>
#include <bit>
#include <initializer_list>
#include <string_view>
#include <tuple>

namespace agon {

inline constexpr int kMaxSeats = 8;

/// What to_move() returns when a game in turns is over.
inline constexpr int kNobody = -1;

/// A set of seats. A game whose to_move() returns one has simultaneous moves.
struct Seats {
  unsigned bits = 0;

  constexpr Seats() = default;
  constexpr Seats(std::initializer_list<int> seats) {
    for (const int seat : seats) {
      add(seat);
    }
  }
  /// The seats from 0 to `count` - 1.
  static constexpr Seats all(int count) {
    Seats seats;
    seats.bits = (1U << count) - 1;
    return seats;
  }

  constexpr void add(int seat) { bits |= 1U << seat; }
  constexpr void remove(int seat) { bits &= ~(1U << seat); }
  [[nodiscard]] constexpr bool has(int seat) const { return (bits >> seat & 1U) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits); }
  bool operator==(const Seats&) const = default;
};

/// The actions of one round, by seat. A seat that does not move has `Action{}`.
template <class Action>
using Moves = std::array<Action, kMaxSeats>;

struct NoOptions {
  static constexpr std::string_view agon_field_names() { return ""; }
  static constexpr std::tuple<> agon_fields() { return {}; }
};

/// What the constructor of the rules may take.
template <class Options = NoOptions>
struct MatchSetup {
  Options options{};
  int seats = 2;
  GameMap map;
};

/// AGON_GAME sets it.
template <class G>
inline constexpr bool kIsHeaderGame = false;

template <class G>
concept HeaderGame = kIsHeaderGame<G>;

/// The generated agon_game.hpp sets it from game.toml.
template <class G>
inline constexpr bool kHigherIsBetter = true;

}  // namespace agon
