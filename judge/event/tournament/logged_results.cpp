#include "judge/event/tournament/logged_results.hpp"
#include "judge/log/reader.hpp"
#include "judge/platform/locations.hpp"

#include <agon/threads/parallel.hpp>

#include <future>

namespace agon::judge::tournament {
namespace {

std::optional<Slot> slot_of_file(std::string_view name) {
  return Slot::from_id(name.substr(0, name.rfind('.')));
}

FileStamp stamp_of(const fs::path& path) {
  const FileStatus status = file_status(path).value_or(FileStatus());
  return {status.size, status.modified_ns};
}

}  // namespace

LoggedResults::LoggedResults(Folder folder, TournamentPlan plan, bool uses_index)
    : folder_(std::move(folder)), plan_(std::move(plan)), uses_index_(uses_index) {
  // In a large folder, listing the files takes as long as reading the index.
  std::future<std::vector<File>> files = std::async([this] { return list_files(); });
  logs_ = uses_index ? read_index(folder_.index(), plan_) : Results();
  replace_index_ = logs_.empty();
  update_from(files.get());
}

std::vector<LoggedResults::File> LoggedResults::list_files() const {
  std::vector<File> files;
  for (const fs::directory_entry& entry : fs::exists(folder_.matches())
                                              ? fs::directory_iterator(folder_.matches())
                                              : fs::directory_iterator()) {
    if (entry.path().native().ends_with(".jsonl")) {
      files.push_back({entry.path().filename(), stamp_of(entry.path())});
    }
  }
  std::ranges::sort(files, {}, &File::name);
  return files;
}

void LoggedResults::insert(const std::pair<Slot, Played>& log) {
  logs_.insert_or_assign(logs_.end(), log.first, log.second);
  if (uses_index_ && !replace_index_) {
    unsaved_[log.first] = log.second;
  }
}

bool LoggedResults::refresh() { return update_from(list_files()); }

bool LoggedResults::update_from(const std::vector<File>& files) {
  std::vector<Slot> unchanged;
  std::vector<const File*> fresh;
  for (const File& file : files) {
    const auto known = logs_.find(slot_of_file(file.name).value_or(Slot{0}));
    if (known != logs_.end() && known->second.stamp == file.stamp) {
      unchanged.push_back(known->first);
    } else {
      fresh.push_back(&file);
    }
  }
  const bool has_lost = unchanged.size() < logs_.size();
  if (has_lost) {
    std::ranges::sort(unchanged);
    std::erase_if(logs_, [&](const auto& each) {
      return !std::ranges::binary_search(unchanged, each.first);
    });
    replace_index_ = true;
  }
  const auto before = std::exchange(unreadable_, {});
  std::mutex mutex;
  constexpr std::size_t kLogsForThreads = 200;
  parallel_for(static_cast<int>(fresh.size()), fresh.size() < kLogsForThreads ? 1 : host_cores(),
               [&](int i) {
                 try {
                   const auto log = read_log(*fresh[i], /*is_trusted=*/false);
                   const std::scoped_lock lock(mutex);
                   insert(log);
                 } catch (const InputError& error) {
                   const std::scoped_lock lock(mutex);
                   unreadable_[fresh[i]->name] = error.what();
                 }
               });
  return has_lost || fresh.size() > unreadable_.size() || before != unreadable_;
}

void LoggedResults::add(const Slot& slot) {
  insert(read_log({slot.id() + ".jsonl", stamp_of(folder_.log(slot))}, /*is_trusted=*/true));
}

std::pair<Slot, Played> LoggedResults::read_log(const File& file, bool is_trusted) const {
  if (std::error_code none; !fs::is_regular_file(folder_.matches() / file.name, none)) {
    throw InputError("it is not a file");
  }
  LogReader reader(folder_.matches() / file.name);
  const Json& context = reader.header().context;
  const Json& label = field(context, "tournament");
  if (string_field(label, "id") != plan_.id) {
    throw InputError("it is from another tournament");
  }
  const Slot slot{int_field(label, "round"), int_field(label, "pairing"), int_field(label, "game")};
  Played played{.amendments = field_or(label, "amendments", int_field, 0),
                .rules = context.contains("external")
                             ? rules_of(string_field(context["external"], "hash"))
                             : 0,
                .stamp = file.stamp};
  if (slot != slot_of_file(file.name)) {
    throw InputError("its header belongs to " + slot.id() + ".jsonl");
  }
  std::optional<ResultRecord> result = is_trusted ? reader.find_result() : std::nullopt;
  while (std::optional<LogReader::Record> record = reader.next()) {
    if (auto* last = std::get_if<ResultRecord>(&*record)) {
      result = std::move(*last);
    }
  }
  if (!result) {
    throw InputError("it is cut off");
  }
  require_range("the number of seats", std::ssize(result->seats), plan_.seats(), plan_.seats());
  played.seats = played_seats(*result);
  for (std::size_t index = 0; const SeatResult& seat : result->seats) {
    const auto number = numbers_.find(seat.agent);
    if (number == numbers_.end() ||
        std::ranges::count(result->seats, seat.agent, &SeatResult::agent) > 1) {
      throw InputError(fmt::format("the agent {} is not in this tournament, or has two seats",
                                   excerpt(seat.agent)));
    }
    played.seats[index++].agent = number->second;
  }
  return {slot, played};
}

void LoggedResults::set_aside(const std::string& file, const std::string& target) {
  move_to_free_name(folder_.matches() / file, folder_.path() / target);
  unreadable_.erase(file);
  if (const auto slot = slot_of_file(file); slot && logs_.erase(*slot) > 0) {
    replace_index_ = true;
  }
}

void LoggedResults::save() {
  if (uses_index_ && (replace_index_ || !unsaved_.empty())) {
    // If this fails, the next reader gets the missing results from the logs.
    write_index(folder_.index(), plan_, replace_index_ ? logs_ : unsaved_, replace_index_);
    replace_index_ = false;
  }
  unsaved_.clear();
}

}  // namespace agon::judge::tournament
