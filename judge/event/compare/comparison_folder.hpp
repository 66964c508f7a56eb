// The folder of a comparison: its settings in comparison.json, a copy of its game and agents, and a
// log for each game. The test's state is not stored, since it follows from the logs.
#pragma once

#include "judge/event/compare/comparison.hpp"
#include "judge/run/result_store.hpp"

namespace agon::judge {

class ComparisonFolder {
 public:
  static bool holds_one(const fs::path& path);

  /// Creates the folder if it is missing, and locks it while this object lives.
  explicit ComparisonFolder(fs::path path);

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] LogFolder store() const { return {path_, path_ / "running"}; }

  /// `agents` are the new one and the old one. Throws InputError if the folder has a comparison.
  void begin(const ComparisonSettings& settings, std::vector<Agent>& agents) const;

  /// The settings, with `agents` left empty, and the agents, ready to play. Throws InputError.
  [[nodiscard]] std::pair<ComparisonSettings, std::vector<Agent>> read() const;

  /// Changes the number of games after which the comparison is left undecided.
  void set_games(int games) const;

  /// As change_stored_game().
  void change_game(const std::optional<std::string>& folder) const;

 private:
  fs::path path_;
  Fd lock_;
};

}  // namespace agon::judge
