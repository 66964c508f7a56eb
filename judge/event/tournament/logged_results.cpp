#include "judge/event/tournament/logged_results.hpp"
#include "judge/log/reader.hpp"
#include "judge/platform/report.hpp"

namespace agon::judge::tournament {

LoggedResults::LoggedResults(const Folder& folder, const Plan& plan, Role role)
    : folder_(&folder), plan_(&plan), role_(role) {
  for (const Entrant& entrant : plan.entrants) {
    numbers_.emplace(entrant.name, numbers_.size());
  }
  auto indexed = role == Role::worker ? std::unordered_map<std::string, IndexEntry>{}
                                      : read_index(folder.index(), plan);
  replace_index_ = indexed.empty();
  scan(std::move(indexed));
  save();
}

void LoggedResults::scan(std::unordered_map<std::string, IndexEntry> indexed) {
  if (!fs::exists(folder_->matches())) {
    return;
  }

  std::vector<IndexEntry*> confirmed;
  for (const fs::directory_entry& each : fs::directory_iterator(folder_->matches())) {
    const std::string file = each.path().filename();
    const auto found = indexed.find(file);
    if (file.ends_with(".jsonl") && take(file, found == indexed.end() ? nullptr : &found->second)) {
      confirmed.push_back(&found->second);
      confirmed.back()->file = file;
    }
  }
  // The index lists a log that has gone or changed, so the index is written again from scratch.
  if (confirmed.size() < indexed.size()) {
    replace_index_ = true;
    for (IndexEntry* entry : confirmed) {
      unsaved_.push_back(std::move(*entry));
    }
  }
}

bool LoggedResults::take(const std::string& file, IndexEntry* indexed) {
  const std::optional<Slot> slot = Slot::from_id(file.substr(0, file.rfind('.')));
  if ((slot && results_.contains(*slot)) || refused_.contains(file)) {
    return false;
  }
  const FileStatus status = file_status(folder_->matches() / file).value_or(FileStatus());
  IndexEntry entry{.size = status.size, .modified_ns = status.modified_ns};
  if (indexed != nullptr && indexed->slot == slot && indexed->size == entry.size &&
      indexed->modified_ns == entry.modified_ns) {
    results_.emplace(*slot, indexed->played);
    return true;
  }
  try {
    std::tie(entry.slot, entry.played) = read_log(file);
    if (entry.slot != slot) {
      throw InputError("its header belongs to " + entry.slot.id() + ".jsonl");
    }
  } catch (const InputError& error) {
    report::warning(fmt::format("not counting {}: {}{}", (folder_->matches() / file).string(),
                                error.what(),
                                role_ == Role::owner ? ". It is now in damaged/" : ""));
    if (role_ == Role::owner) {
      folder_->set_aside(file);
    } else {
      refused_.insert(file);
    }
    return false;
  }
  results_.emplace(entry.slot, entry.played);
  if (role_ != Role::worker) {
    entry.file = file;
    unsaved_.push_back(std::move(entry));
  }
  return false;
}

std::pair<Slot, Played> LoggedResults::read_log(const std::string& file) const {
  LogReader reader(folder_->matches() / file);
  const Json& place = field(reader.header().context, "tournament");
  if (string_field(place, "id") != plan_->id) {
    throw InputError("it is from another tournament");
  }
  const std::optional<ResultRecord> result = reader.find_result();
  if (!result) {
    throw InputError("it is cut off");
  }
  require_range("the number of seats", std::ssize(result->seats), plan_->seats(), plan_->seats());
  Played played;
  for (const SeatResult& seat : result->seats) {
    const auto number = numbers_.find(seat.agent);
    if (number == numbers_.end()) {
      throw InputError(fmt::format("the agent {} is not in this tournament", excerpt(seat.agent)));
    }
    played.seats.push_back({number->second, seat.rank, seat.score, seat.think_ms, seat.verdict});
  }
  return {Slot{int_field(place, "round"), int_field(place, "pairing"), int_field(place, "game")},
          std::move(played)};
}

void LoggedResults::save() {
  if (!unsaved_.empty() || (replace_index_ && role_ == Role::owner)) {
    // What a failure leaves out, the next reader takes from the logs.
    write_index(folder_->index(), *plan_, std::exchange(unsaved_, {}),
                std::exchange(replace_index_, false));
  }
}

}  // namespace agon::judge::tournament
