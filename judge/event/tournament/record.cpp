#include "judge/event/tournament/record.hpp"
#include "judge/log/referee_error.hpp"
#include "judge/platform/report.hpp"

namespace agon::judge::tournament {

Record::Record(Folder folder, GameSearch search, Source source)
    : folder_(std::move(folder)), search_(std::move(search)), source_(source) {
  read_all();
}

void Record::read_all() {
  std::error_code missing;
  const fs::file_time_type written = fs::last_write_time(folder_.settings_file(), missing);
  TournamentPlan stored = folder_.read_plan(search_);
  logged_.emplace(folder_, stored, source_ == Source::index);
  // The amendments are read after the logs, so that every log's amendments are among them.
  tournament_.rulings = folder_.read_rulings(stored);
  tournament_.plan = std::move(stored);
  plan_written_ = written;
  rounds_ = folder_.read_rounds(plan(), tournament_.rulings);
  logged_->save();
  recount();
  warn_of_unreadable();
}

void Record::recount() {
  tournament_.work_out(logs(), rounds_);
  for (const Unplayable& match : unplayable()) {
    if (match.log.empty()) {
      continue;  // No agent had a part in that.
    }
    if (!movers_.contains(match.slot)) {
      movers_[match.slot] = movers_at_failure(match.log);
    }
    tournament_.failures.push_back(
        RefereeFailure::of(tournament_.seats_of(match.slot), movers_[match.slot]));
  }
}

bool Record::has_new_amendment() const {
  return fs::exists(folder_.amendment(tournament_.rulings.count() + 1));
}

bool Record::refresh() {
  if (std::error_code missing;
      fs::last_write_time(folder_.settings_file(), missing) != plan_written_) {
    read_all();
    return true;
  }
  const bool has_new_logs = logged_->refresh();
  if (has_new_amendment()) {
    tournament_.rulings = folder_.read_rulings(plan());
  } else if (!has_new_logs) {
    return false;
  }
  rounds_ = folder_.read_rounds(plan(), tournament_.rulings);
  recount();
  warn_of_unreadable();
  return true;
}

std::map<std::string, std::string> Record::unreadable() const {
  std::map<std::string, std::string> files = logged_->unreadable();
  for (const Slot& slot : tournament_.stray) {
    files[slot.id() + ".jsonl"] = "its agents are not those of that match";
  }
  return files;
}

void Record::warn_of_unreadable() {
  for (const auto& [file, reason] : unreadable()) {
    if (warned_.insert(file).second) {
      report::warning(
          fmt::format("not counting {}: {}", (folder_.matches() / file).string(), reason));
    }
  }
}

std::vector<Unplayable> Record::unplayable() const {
  constexpr std::size_t kMaxReasonBytes = 65536;
  std::vector<Unplayable> found;
  std::error_code none;
  for (fs::path file : fs::directory_iterator(folder_.logs().unplayable(), none)) {
    const auto slot = Slot::from_id(file.stem().string());
    if (file.extension() == ".txt" && slot && tournament_.is_pending(*slot) &&
        fs::is_regular_file(file, none)) {
      const std::string reason(trim(judge::read_all(open_file(file), kMaxReasonBytes)));
      found.push_back(
          {*slot, reason, fs::exists(file.replace_extension(".jsonl"), none) ? file : ""});
    }
  }
  std::ranges::sort(found, {}, &Unplayable::slot);
  return found;
}

void Record::record_rounds() {
  // The first round of fixed pairings follows from the plan alone.
  for (int number = plan().has_fixed_pairings() ? 2 : 1;
       std::cmp_less_equal(number, tournament_.rounds.size()); ++number) {
    if (rounds_.contains(number)) {
      continue;
    }
    // A round that is recovered from its logs was not paired from the results that are here now.
    const RecordedRound round{tournament_.rounds[number - 1],
                              round_of(logs(), number).empty() ? tournament_.basis_of(number) : ""};
    if (folder_.add_round(number, round, plan(), tournament_.rulings)) {
      rounds_[number] = round;
    } else {
      rounds_ = folder_.read_rounds(plan(), tournament_.rulings);
      recount();
    }
  }
}

void Record::tidy() {
  record_rounds();
  const auto damaged = unreadable();
  for (const auto& [file, reason] : damaged) {
    logged_->set_aside(file, "damaged");
    report::info(
        fmt::format("Moved {} to {}", printable(file), (folder_.path() / "damaged").string()));
  }
  for (const Slot& slot : tournament_.outdated) {
    supersede(slot);
  }
  warned_.clear();
  tournament_.stray.clear();
  tournament_.outdated.clear();
  logged_->save();
}

}  // namespace agon::judge::tournament
