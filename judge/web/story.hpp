// A match as the viewer gets it: every position, worked out here by the rules.
#pragma once

#include "judge/match/replay.hpp"

#include <optional>
#include <string>
#include <vector>

namespace agon::web {

struct Telling {
  bool output = false;  ///< What agents printed, also in forfeits' details.
  bool notes = true;
  bool seed = true;
  bool review = false;        ///< The best immediate move beside each one.
  std::optional<int> viewer;  ///< A seat in play, which is shown only what it may know.
};

class Story {
 public:
  Story(HeaderRecord header, const Telling& telling)
      : header_(std::move(header)), telling_(telling) {}

  /// Reads a log, whole or cut off. Throws InputError.
  static JsonWriter of_log(Replay& replay, const Telling& telling, std::size_t from = 0);

  /// The same for a Saiblo game's log. A step is an AI's message, and shows what AIs were last
  /// sent.
  static JsonWriter of_exchanges(const fs::path& log, const Telling& telling, std::size_t from = 0);

  /// `referee` has not played the round yet. With `card`, this plays it.
  void add(const std::vector<Play>& round, Referee& referee, Scorecard* card = nullptr);
  void finish(const ResultRecord& result) { result_ = result; }

  /// With the steps from number `from` on, the last being `referee`'s position.
  [[nodiscard]] JsonWriter json(Referee& referee, std::size_t from) const;

 private:
  [[nodiscard]] JsonWriter position(Referee& referee, const Json* next) const;
  [[nodiscard]] std::string play_json(const Play& play, Referee& referee) const;
  [[nodiscard]] std::string forfeit_json(const ForfeitRecord& forfeit) const;
  void add_step(const JsonWriter& step);
  [[nodiscard]] JsonWriter json(JsonWriter last, std::size_t from) const;

  HeaderRecord header_;
  Telling telling_;
  std::vector<std::string> steps_;
  std::size_t bytes_ = 0;
  std::vector<OutputRecord> outputs_;
  std::optional<ResultRecord> result_;
};

/// Throws InputError unless the game has a review.
void require_review(const GameType& game, const Json& options);

}  // namespace agon::web
