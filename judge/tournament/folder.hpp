// The layout of a results folder; docs/results.md describes it.
#pragma once

#include "judge/host/files.hpp"
#include "judge/tournament/plan.hpp"
#include "judge/tournament/results.hpp"

#include <optional>
#include <string>

namespace agon::tournament {

class Folder {
 public:
  explicit Folder(fs::path path) : path_(std::move(path)) {}

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] fs::path plan() const { return path_ / "tournament.json"; }
  [[nodiscard]] fs::path matches() const { return path_ / "matches"; }
  [[nodiscard]] fs::path running() const { return path_ / "running"; }
  [[nodiscard]] fs::path index() const { return path_ / "results.sqlite"; }
  [[nodiscard]] fs::path log(const Slot& slot) const { return matches() / log_name(slot); }
  static std::string log_name(const Slot& slot);
  /// The reverse; nothing for any other name.
  static std::optional<Slot> slot_named(const std::string& file);

  /// Creates it if need be, and keeps other runs out until the result is closed. Throws InputError
  /// if another run has it, or if it holds something other than a tournament.
  [[nodiscard]] Fd claim() const;

  [[nodiscard]] bool has_plan() const;
  [[nodiscard]] bool has_logs() const;
  /// Throws InputError.
  [[nodiscard]] Plan read_plan(const GameSearch& search = {}) const;
  void write_plan(const Plan& plan) const;

  /// Moves a finished log into matches/ in one step. If the slot has a log already, that one stays.
  void place(const fs::path& finished, const Slot& slot) const;

  /// Moves a file out of matches/, to damaged/, so that its match can be played again.
  void set_aside(const std::string& file) const;

  /// Removes the logs of matches that were cut short. Call it only when none is being played.
  void clear_running() const;

 private:
  fs::path path_;
};

}  // namespace agon::tournament
