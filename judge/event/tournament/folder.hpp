// The layout of a results folder; docs/results.md describes it.
#pragma once

#include "judge/event/tournament/plan.hpp"
#include "judge/event/tournament/results.hpp"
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
  [[nodiscard]] fs::path index() const { return path_ / "results.sqlite"; }
  [[nodiscard]] fs::path log(const Slot& slot) const { return matches() / (slot.id() + ".jsonl"); }
  [[nodiscard]] LogFolder store() const { return {matches(), running()}; }

  /// Creates it if need be, and keeps other runs out until the result is closed. Throws InputError
  /// if another run has it, or if it holds something other than a tournament.
  [[nodiscard]] Fd claim() const;

  [[nodiscard]] bool has_plan() const;
  [[nodiscard]] bool has_logs() const;
  /// Throws InputError.
  [[nodiscard]] Plan read_plan(const GameSearch& search = {}) const;
  void write_plan(const Plan& plan) const;

  /// Moves a file out of matches/, to damaged/, so that its match can be played again.
  void set_aside(const std::string& file) const;

  /// Removes the logs of matches that were cut short. Call it only when none is being played.
  void clear_running() const;

 private:
  fs::path path_;
};

}  // namespace agon::judge::tournament
