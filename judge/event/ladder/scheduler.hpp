// Which match a ladder plays next. No I/O: all that it reads and stores goes through a SetStore.
#pragma once

#include "judge/event/ladder/matchmaker.hpp"
#include "judge/event/ladder/queued_comparison.hpp"

#include <array>

namespace agon::judge::ladder {

/// A set that has a number and a seed.
struct NumberedSet {
  std::int64_t number = 0;
  std::int64_t seed = 0;
  Lineup lineup;
};

/// A ladder, as its scheduler sees it.
class SetStore {
 public:
  enum class Readiness : std::uint8_t { ready, building, impossible };
  struct Field {
    std::vector<Version> versions;      ///< By id.
    std::vector<Contender> contenders;  ///< Without those that are known not to be ready.
  };

  virtual ~SetStore() = default;

  /// The field, if it has changed since the last call.
  virtual std::optional<Field> changed_field() = 0;
  /// Starts to build the versions that need it. Those that are not ready then leave the field.
  virtual Readiness prepare(const Lineup& lineup) = 0;
  /// One leg of a set whose versions are ready.
  virtual MatchSpec match(const NumberedSet& set, int leg) = 0;

  /// The first open set after the one numbered `after`: an interrupted or rejudged one if
  /// `is_rated`, and else a challenge.
  virtual std::optional<NumberedSet> queued_set(bool is_rated, std::int64_t after) = 0;
  /// Stores a new rated set as open.
  virtual NumberedSet add_set(const Lineup& lineup) = 0;
  /// Stores all its results in one step. They are by leg.
  virtual void finish_set(const NumberedSet& set, const std::map<int, ResultRecord>& results) = 0;
  /// `failure` is that of the leg `leg`.
  virtual void fail_set(const NumberedSet& set, int leg, const MatchFailure& failure) = 0;

  /// The oldest waiting comparison, if its versions are ready.
  virtual std::optional<QueuedComparison> queued_comparison() = 0;
  virtual void store_comparison(const QueuedComparison& comparison) = 0;

  /// Called for the outcome of every match, before the scheduler acts on it.
  virtual void note(const MatchOutcome& outcome) = 0;
};

class LadderScheduler final : public Scheduler {
 public:
  struct Rules {
    int set_size = 2;
    int max_running = 1;  ///< The most matches that are under way at once.
    /// No new set begins after this many matches have begun.
    std::optional<long> games;
    /// Asked before each match. While it is false, no match starts.
    std::function<bool()> may_play = [] { return true; };
  };

  LadderScheduler(SetStore& store, Matchmaker& matchmaker, Rules rules)
      : store_(&store), matchmaker_(&matchmaker), rules_(std::move(rules)) {}

  std::optional<MatchSpec> next() override;
  void record(const MatchOutcome& outcome) override;

  /// Whether the last call of next() was not allowed to give a match.
  [[nodiscard]] bool was_held_back() const { return was_held_back_; }
  [[nodiscard]] bool is_at_game_limit() const { return rules_.games && begun_ >= *rules_.games; }

 private:
  /// A set whose matches are being played.
  struct OpenSet : NumberedSet {
    std::deque<int> waiting;  ///< The legs that have not started.
    int running = 0;
    int host_failures = 0;
    bool has_failed = false;
    std::map<int, ResultRecord> results;
  };

  void update_field();
  [[nodiscard]] bool is_at_slow_team_limit(const std::string& team, bool counts_waiting) const;
  std::optional<MatchSpec> next_leg(bool limits_slow_teams);
  std::optional<MatchSpec> next_unrated();
  std::optional<MatchSpec> next_of_comparison();
  void begin(const NumberedSet& set);
  bool begin_queued_set(bool is_rated);
  bool begin_new_set();
  void note_failure(OpenSet& set, int leg, const MatchFailure& failure);
  void finish(const OpenSet& set);

  SetStore* store_;
  Matchmaker* matchmaker_;
  Rules rules_;
  std::vector<Version> versions_;
  std::map<std::int64_t, OpenSet> sets_;
  std::optional<QueuedComparison> comparison_;
  /// The last queued set that was taken: element 0 for challenges, and element 1 for rated sets.
  std::array<std::int64_t, 2> last_queued_{};
  bool was_held_back_ = false;
  int running_ = 0;
  long turns_ = 0;
  long unrated_turns_ = 0;
  long begun_ = 0;
};

}  // namespace agon::judge::ladder
