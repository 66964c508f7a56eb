// The layout of a results folder; docs/results.md describes it.
#pragma once

#include "judge/event/tournament/tournament.hpp"
#include "judge/platform/files.hpp"
#include "judge/run/result_store.hpp"

#include <string>

namespace agon::judge::tournament {

class Folder {
 public:
  explicit Folder(fs::path path) : path_(std::move(path)) {}

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] fs::path plan() const { return path_ / "tournament.json"; }
  [[nodiscard]] fs::path matches() const { return path_ / "matches"; }
  [[nodiscard]] fs::path running() const { return path_ / "running"; }
  [[nodiscard]] fs::path unplayable() const { return path_ / "unplayable"; }
  [[nodiscard]] fs::path index() const { return path_ / "results.sqlite"; }
  [[nodiscard]] fs::path standings() const { return path_ / "standings.json"; }
  /// It exists once the organiser has made the seed public.
  [[nodiscard]] fs::path seed() const { return path_ / "seed.txt"; }
  /// It exists once others have been shown replays.
  [[nodiscard]] fs::path shown() const { return path_ / "shown.txt"; }
  [[nodiscard]] fs::path log(const Slot& slot) const { return matches() / (slot.id() + ".jsonl"); }
  [[nodiscard]] fs::path amendment(int number) const {
    return path_ / fmt::format("amendments/{:04}.json", number);
  }
  [[nodiscard]] LogFolder store() const { return {matches(), running()}; }

  /// As claim_folder().
  [[nodiscard]] Fd claim(const std::string& mark = "tournament.json") const;

  [[nodiscard]] bool has_plan() const;
  /// Whether it has a log or an amendment. Until then, any setting may still change.
  [[nodiscard]] bool has_begun() const;

  // The readers throw InputError.
  [[nodiscard]] Plan read_plan(GameSearch search = {}) const;
  [[nodiscard]] std::vector<Amendment> read_amendments(const Plan& plan) const;
  /// Leaves out a record that is damaged, with a warning. The logs then tell its pairings.
  [[nodiscard]] RecordedRounds read_rounds(const Plan& plan, const Rulings& rulings) const;

  void write_plan(const Plan& plan) const;
  // These two return false, and write nothing, if another process was first.
  [[nodiscard]] bool add_amendment(const Amendment& amendment, const Plan& plan) const;
  [[nodiscard]] bool add_round(int number, const RecordedRound& round, const Plan& plan,
                               const Rulings& rulings) const;
  /// Forgets the pairings of a tournament that has not begun.
  void clear_rounds() const;

  /// Moves a file from matches/ to the folder `place`, so that its match can be played again.
  void set_aside(const std::string& file, const std::string& place) const;

 private:
  [[nodiscard]] fs::path round(int number, const Rulings& rulings) const;

  fs::path path_;
};

/// Calls `read` with the JSON in one of an event's files. It adds the path to any InputError.
void read_event_file(const fs::path& path, const std::function<void(const Json&)>& read);

}  // namespace agon::judge::tournament
