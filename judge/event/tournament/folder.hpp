// The layout of a results folder; docs/results.md describes it.
#pragma once

#include "judge/event/tournament/tournament.hpp"

namespace agon::judge::tournament {

class Folder : public EventFolder {
 public:
  explicit Folder(fs::path path) : EventFolder(std::move(path), EventKind::tournament) {}

  [[nodiscard]] fs::path matches() const { return path() / "matches"; }

  [[nodiscard]] fs::path index() const { return path() / "results.sqlite"; }
  [[nodiscard]] fs::path standings() const { return path() / "standings.json"; }
  /// It exists once the organiser has made the seed public.
  [[nodiscard]] fs::path seed() const { return path() / "seed.txt"; }
  /// It exists once others have been shown replays.
  [[nodiscard]] fs::path shown() const { return path() / "shown.txt"; }
  [[nodiscard]] fs::path log(const Slot& slot) const { return matches() / (slot.id() + ".jsonl"); }
  [[nodiscard]] fs::path amendment(int number) const {
    return path() / fmt::format("amendments/{:04}.json", number);
  }

  /// Whether it has a log or an amendment. Until then, any setting may still change.
  [[nodiscard]] bool has_begun() const;

  // The readers throw InputError.
  [[nodiscard]] TournamentPlan read_plan(GameSearch search = {}) const;
  [[nodiscard]] Rulings read_rulings(const TournamentPlan& plan) const;
  /// Leaves out a record that is damaged, with a warning. The logs then tell its pairings.
  [[nodiscard]] RecordedRounds read_rounds(const TournamentPlan& plan,
                                           const Rulings& rulings) const;

  void write_plan(const TournamentPlan& plan) const;
  // These two return false, and write nothing, if another process was first.
  [[nodiscard]] bool add_amendment(const Amendment& amendment, const TournamentPlan& plan) const;
  [[nodiscard]] bool add_round(int number, const RecordedRound& round, const TournamentPlan& plan,
                               const Rulings& rulings) const;
  /// Forgets the pairings of a tournament that has not begun.
  void clear_rounds() const { fs::remove_all(path() / "rounds"); }

 private:
  [[nodiscard]] fs::path round(int number, const Rulings& rulings) const;
};

}  // namespace agon::judge::tournament
