// A tournament, read from its folder. Every command that shows or plays a tournament starts
// here.
#pragma once

#include "judge/event/tournament/logged_results.hpp"

namespace agon::judge::tournament {

/// A match that was tried and could not be played, and that is still pending.
struct Unplayable {
  Slot slot;
  std::string reason;
  fs::path log;  ///< As far as it got; empty if it never started.
};

class Record {
 public:
  enum class Source : std::uint8_t {
    index,  ///< Takes from the index what is unchanged, and repairs the index if it can.
    logs,   ///< Reads every log, and leaves the index alone.
  };

  /// Reads the folder, and warns of each file that does not count. Throws InputError.
  explicit Record(Folder folder, GameSearch search = {}, Source source = Source::index);

  [[nodiscard]] const Folder& folder() const { return folder_; }
  [[nodiscard]] const Tournament& tournament() const { return tournament_; }
  [[nodiscard]] const TournamentPlan& plan() const { return tournament_.plan; }
  [[nodiscard]] const Results& results() const { return tournament_.results; }
  [[nodiscard]] const RecordedRounds& recorded_rounds() const { return rounds_; }
  /// What each readable log says, also those that do not count.
  [[nodiscard]] const Results& logs() const { return logged_->logs(); }
  /// The files in matches/ that are damaged or belong elsewhere, each with the reason.
  [[nodiscard]] std::map<std::string, std::string> unreadable() const;
  [[nodiscard]] std::vector<Unplayable> unplayable() const;

  /// Reads what has changed in the folder, and returns whether anything has. It reads only new
  /// logs, but it looks at every file's size and time.
  bool refresh();
  /// Whether an amendment has been made that refresh() would read. This is cheap.
  [[nodiscard]] bool has_new_amendment() const;

  // The rest is for whoever plays the matches.

  /// Reads a log that has just been written. The results show it after recount().
  void add(const Slot& slot) { logged_->add(slot); }
  void recount();
  void save_index() { logged_->save(); }

  /// Records the rounds that are paired and have no record yet.
  void record_rounds();
  /// Moves a log that an amendment has put out of date to superseded/.
  void supersede(const Slot& slot) { logged_->set_aside(slot.id() + ".jsonl", "superseded"); }
  /// Records all rounds, supersedes all outdated logs, and moves the unreadable files to damaged/.
  void tidy();

 private:
  void read_all();
  void warn_of_unreadable();

  Folder folder_;
  GameSearch search_;
  Source source_;
  fs::file_time_type plan_written_;
  Tournament tournament_;
  RecordedRounds rounds_;
  std::optional<LoggedResults> logged_;
  std::set<std::string> warned_;
  std::map<Slot, std::vector<int>> movers_;  ///< Of the unplayable matches that have been read.
};

}  // namespace agon::judge::tournament
