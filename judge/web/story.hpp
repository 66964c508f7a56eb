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
  bool review = false;  ///< The best immediate move beside each one.
};

class Story {
 public:
  Story(HeaderRecord header, const Telling& telling)
      : header_(std::move(header)), telling_(telling) {}

  /// Reads a log, whole or cut off. Throws InputError.
  static JsonWriter of_log(Replay& replay, const Telling& telling, std::size_t from = 0);

  /// `referee` has not played the round yet.
  void add(const std::vector<Play>& round, Referee& referee);
  void finish(const ResultRecord& result) { result_ = result; }

  /// With the steps from number `from` on, the last being `referee`'s position.
  [[nodiscard]] JsonWriter json(Referee& referee, std::size_t from) const;

 private:
  [[nodiscard]] std::string play_json(const Play& play, Referee& referee) const;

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
