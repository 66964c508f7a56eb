// Where the results of an event are stored, so that no match is played or counted twice.
#pragma once

#include "judge/log/writer.hpp"
#include "judge/match/spec.hpp"

#include <set>

namespace agon::judge {

/// All functions are safe to call from many threads. This base class stores nothing.
class ResultStore {
 public:
  using PlayFunction = std::function<ResultRecord(LogWriter&)>;

  virtual ~ResultStore() = default;

  /// The result of that match, if it is stored.
  virtual std::optional<ResultRecord> find(const MatchSpec& /*spec*/) { return std::nullopt; }
  /// Whether the match was tried, and the game could not play it.
  [[nodiscard]] virtual bool is_unplayable(const MatchSpec& /*spec*/) const { return false; }
  /// Asked before a run: whether no result is stored.
  [[nodiscard]] virtual bool is_empty() const { return true; }

  /// Calls `play` with a log, and stores its result. If the match is stored already, nothing
  /// changes and the earlier result is returned. If `play` throws, nothing is stored.
  virtual ResultRecord add(const MatchSpec& /*spec*/, const PlayFunction& play) {
    LogWriter no_log;
    return play(no_log);
  }
};

/// One log for each match, named ID.jsonl. A log is written in `running`, and moved to `logs` in
/// one step when it is whole. So any number of processes and machines can share the folders.
///
/// A match that the game cannot play leaves its reason as ID.txt in the folder `unplayable`, beside
/// `running`, and its log so far as ID.jsonl if it had begun. Both go when the match gets a result.
class LogFolder final : public ResultStore {
 public:
  LogFolder(fs::path logs, fs::path running)
      : logs_(std::move(logs)), running_(std::move(running)) {}

  std::optional<ResultRecord> find(const MatchSpec& spec) override;
  [[nodiscard]] bool is_unplayable(const MatchSpec& spec) const override {
    return fs::exists(unplayable() / (spec.id + ".txt"));
  }
  [[nodiscard]] bool is_empty() const override;
  ResultRecord add(const MatchSpec& spec, const PlayFunction& play) override;

  /// The number_of_match() of each log that has one.
  [[nodiscard]] std::set<int> match_numbers() const;
  /// Moves the logs that have no result to damaged/, so that their matches are played again.
  void set_damaged_aside() const;
  /// Removes the logs of matches that were cut short. Call it only when none is being played.
  void clear_running() const;

  [[nodiscard]] const fs::path& path() const { return logs_; }
  [[nodiscard]] const fs::path& running() const { return running_; }
  [[nodiscard]] fs::path unplayable() const { return running_.parent_path() / "unplayable"; }

  [[nodiscard]] fs::path log_of(const std::string& id) const { return logs_ / (id + ".jsonl"); }

 private:
  void store_unplayable(const MatchSpec& spec, LogWriter& log, std::string_view reason) const;

  fs::path logs_;
  fs::path running_;
};

/// Moves a file into `folder`, under a name that is free there. A log takes its replay along.
void move_to_free_name(const fs::path& file, const fs::path& folder);

}  // namespace agon::judge
