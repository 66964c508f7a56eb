// The results in a folder's logs, which are read as they appear.
#pragma once

#include "judge/event/tournament/folder.hpp"

namespace agon::judge::tournament {

// DIR/results.sqlite: a copy of what the logs say, so that standings need not read them all.
// docs/results.md has the schema. It is only a cache: if it is missing, damaged or out of date, the
// logs are read instead.

/// Empty if the index is missing, damaged, of another version or another tournament's.
Results read_index(const fs::path& path, const TournamentPlan& plan);

/// Adds logs, to an index made anew if `replace`. A failure is only a debug message.
void write_index(const fs::path& path, const TournamentPlan& plan, const Results& logs,
                 bool replace);

class LoggedResults {
 public:
  /// Reads what is there. With `uses_index`, it takes from the index what is unchanged.
  LoggedResults(Folder folder, TournamentPlan plan, bool uses_index);

  /// What each log says, whether or not it counts.
  [[nodiscard]] const Results& logs() const { return logs_; }
  /// The files in matches/ that are not whole logs of this tournament, each with the reason.
  [[nodiscard]] const std::map<std::string, std::string>& unreadable() const { return unreadable_; }

  /// Reads a log that has just been written.
  void add(const Slot& slot);
  /// Reads the new and changed logs, and forgets the removed ones. Returns whether there were any.
  bool refresh();
  /// Moves a file from matches/ to the folder `target`.
  void set_aside(const std::string& file, const std::string& target);

  /// Brings the index up to date, if it uses the index.
  void save();

 private:
  struct File {
    std::string name;
    FileStamp stamp;
  };

  [[nodiscard]] std::vector<File> list_files() const;
  bool update_from(const std::vector<File>& files);
  /// Throws InputError. Unless `is_trusted`, it reads every line, to find any that is garbled.
  [[nodiscard]] std::pair<Slot, Played> read_log(const File& file, bool is_trusted) const;
  void insert(const std::pair<Slot, Played>& log);

  Folder folder_;
  TournamentPlan plan_;
  bool uses_index_;
  EntrantNumbers numbers_ = plan_.numbers();
  Results logs_;
  std::map<std::string, std::string> unreadable_;
  Results unsaved_;  ///< Those that the index lacks.
  bool replace_index_ = false;
};

}  // namespace agon::judge::tournament
