// The referee of a header game. docs/referee-protocol.md describes its messages.
#pragma once

#include <agon/header/any_game.hpp>
#include <agon/random.hpp>

#include <nlohmann/json.hpp>

#include <optional>

namespace agon {

/// One match. A seat that forfeits plays `Action{}` from then on, or else a random action, so the
/// others can finish. The match ends at once if fewer than two seats are left.
class HeaderReferee {
 public:
  explicit HeaderReferee(const AnyGame& game) : game_(&game) {}

  /// The answer to one of the judge's messages. Throws if the rules fail.
  Json answer(const Json& question);

 private:
  Json start(const Json& question);
  void go_to(const Json& position);
  Json check(int seat, const Json& action);
  Json play(const Json& moves);
  void play_round(const std::array<std::optional<AnyValue>, kMaxSeats>& actions);
  [[nodiscard]] Seats asked() const;
  Json state();
  Json observation(int seat);
  Json show(int seat);

  const AnyGame* game_;
  std::unique_ptr<AnyEnv> env_;
  Rng rng_;  ///< For what is no part of the game's own chance.
  Seats forfeited_;
  bool is_over_ = false;
};

/// The number that a match's seed stands for. A seed in digits is that number.
std::uint64_t seed_number(std::string_view seed);

/// The frame that the grid renderer draws; null for a picture that is only text.
Json frame_of(const AnyGame& game, const Picture& picture, const void* default_action);

/// Plays a random game, and returns the first mistake that it finds in the rules, with a
/// `kind` and a `detail`; or else an empty object. `setup` is the referee's, and `agent_setup` is
/// what agents are told.
Json check_rules(const AnyGame& game, const Json& setup, const Json& agent_setup,
                 std::uint64_t seed);

}  // namespace agon
