// A match as the viewer gets it: one step for each round, with the position before that round.
#pragma once

#include "judge/game/playback.hpp"
#include "judge/log/audience.hpp"

namespace agon::judge::web {

struct TimelineOptions {
  Audience audience;
  bool seed = true;
  bool review = false;        ///< The best immediate move beside each one.
  std::optional<int> viewer;  ///< A seat in play, which is shown only what it may know.
  bool is_void = false;       ///< The organiser has ruled that the match does not count.
  bool live = false;          ///< The log is still being written.
  /// For a site's pages: brief scenes, and `packed_steps` in place of `steps`.
  bool packed = false;
  /// By turn: what a reviewing agent thinks of that move, as a step's `best` in pages/types.d.ts.
  std::map<int, OrderedJson> opinions;
};

struct TooLongForPage : InputError {
  using InputError::InputError;
};

class Timeline {
 public:
  Timeline(const GameInfo& game, HeaderRecord header, TimelineOptions shown);

  /// The JSON text for a log, whole or cut off, with the steps from number `from` on. Throws
  /// InputError.
  static std::string of_log(const GameType& game, const fs::path& log, const TimelineOptions& shown,
                            std::size_t from = 0);

  /// Adds a round, from the position before it. It calls `play` to play the round, which tells
  /// which of its moves are secret.
  void add(const std::vector<Play>& round, const std::vector<double>& scores, Presenter& presenter,
           const std::function<std::vector<Effect>()>& play);
  void finish(const ResultRecord& result) { result_ = result; }

  /// The number of rounds that have been added.
  [[nodiscard]] std::size_t rounds() const { return steps_.size(); }

  /// The JSON text, with the steps from number `from` on, and with `further` fields. The last step
  /// is the present position.
  [[nodiscard]] std::string json(const std::vector<double>& scores, Presenter& presenter,
                                 std::size_t from, const OrderedJson& further) const;

 private:
  [[nodiscard]] OrderedJson position_json(const std::vector<double>& scores, Presenter& presenter,
                                          const Json* next) const;
  [[nodiscard]] OrderedJson play_json(const Play& play, Presenter& presenter) const;

  const GameInfo* game_;
  HeaderRecord header_;
  TimelineOptions shown_;
  std::vector<std::string> steps_;
  std::size_t bytes_ = 0;
  std::vector<OutputRecord> outputs_;
  std::optional<ResultRecord> result_;
};

/// The HTML of a page that plays a log and needs no other file. Throws InputError.
std::string replay_page(const GameType& game, const fs::path& log, const TimelineOptions& shown);

/// Throws InputError unless the game has a review.
void require_review(const GameType& game);

}  // namespace agon::judge::web
