#include "judge/log/reader.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/result_store.hpp"

namespace agon::judge {

std::optional<ResultRecord> LogFolder::find(const MatchSpec& spec) {
  try {
    if (fs::exists(log_of(spec.id))) {
      LogReader reader(log_of(spec.id));
      const HeaderRecord& header = reader.header();
      require_played_as(header, spec);
      if (std::ranges::equal(header.agents, spec.seats, {}, &AgentRecord::name, &SeatSpec::name)) {
        return reader.find_result();
      }
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): a damaged log is no result
  }
  return std::nullopt;
}

bool LogFolder::is_empty() const {
  std::error_code none;
  return std::none_of(fs::directory_iterator(logs_, none), fs::directory_iterator(),
                      [](const auto& entry) { return entry.path().extension() == ".jsonl"; });
}

void LogFolder::store_unplayable(const MatchSpec& spec, LogWriter& log,
                                 std::string_view reason) const {
  const fs::path stored = unplayable() / (spec.id + ".jsonl");
  log.sync();
  create_folders(unplayable());
  if (fs::is_empty(log.path())) {
    fs::remove(stored);
  } else {
    fs::rename(log.path(), stored);
  }
  // The reason is written last, because readers take it as the sign that the log is there too.
  write_file(unplayable() / (spec.id + ".txt"), fmt::format("{}\n", reason), /*overwrite=*/true);
}

ResultRecord LogFolder::add(const MatchSpec& spec, const PlayFunction& play) {
  const fs::path part =
      running_ / fmt::format("{}.jsonl.{}.part", spec.id, random_token().substr(0, 8));
  try {
    LogWriter log(part, /*overwrite=*/false);
    ResultRecord result;
    try {
      result = play(log);
    } catch (const GameError& error) {
      store_unplayable(spec, log, error.what());
      throw;
    } catch (const InputError& error) {
      store_unplayable(spec, log, error.what());
      throw;
    }
    log.sync();
    create_folders(logs_);
    if (fs::exists(replay_file_of(part))) {
      if (!fs::exists(log_of(spec.id))) {
        fs::remove(replay_file_of(log_of(spec.id)));  // It is from an attempt that was killed.
      }
      move_if_absent(replay_file_of(part), replay_file_of(log_of(spec.id)));
    }
    if (move_if_absent(part, log_of(spec.id))) {
      std::error_code ignored;
      fs::remove(unplayable() / (spec.id + ".txt"), ignored);
      fs::remove(unplayable() / (spec.id + ".jsonl"), ignored);
      return result;
    }
  } catch (...) {
    std::error_code ignored;
    fs::remove(replay_file_of(part), ignored);
    fs::remove(part, ignored);
    throw;
  }
  if (auto earlier = find(spec)) {
    return *earlier;
  }
  throw InputError(fmt::format("{} is not the log of this match. Move it out of that folder",
                               log_of(spec.id).string()));
}

void move_to_free_name(const fs::path& file, const fs::path& folder) {
  create_folders(folder);
  fs::path target = folder / file.filename();
  for (int copy = 2; fs::exists(fs::symlink_status(target)); ++copy) {
    target = folder / fmt::format("{}.{}{}", file.stem().string(), copy, file.extension().string());
  }
  if (std::error_code none; fs::exists(replay_file_of(file), none)) {
    fs::rename(replay_file_of(file), replay_file_of(target));
  }
  fs::rename(file, target);
}

std::set<int> LogFolder::match_numbers() const {
  std::set<int> numbers;
  std::error_code none;
  for (const fs::path& file : fs::directory_iterator(logs_, none)) {
    if (const int number = number_of_match(file.stem().string());
        number >= 0 && file.extension() == ".jsonl") {
      numbers.insert(number);
    }
  }
  return numbers;
}

void LogFolder::set_damaged_aside() const {
  const auto has_result = [](const fs::path& log) {
    try {
      return LogReader(log).find_result().has_value();
    } catch (const InputError&) {
      return false;
    }
  };
  const fs::path damaged = running_.parent_path() / "damaged";
  for (const fs::path& log : fs::exists(logs_) ? list_folder(logs_) : std::vector<fs::path>()) {
    const std::string id = log.stem();
    const bool is_ours = log.extension() == ".jsonl" && id.size() > 1 &&
                         std::isdigit(static_cast<unsigned char>(id[1])) != 0;
    if (is_ours && !has_result(log)) {
      move_to_free_name(log, damaged);
      report::warning(fmt::format("{} is damaged. It is now in {}, and its game is played again",
                                  log.string(), damaged.string()));
    }
  }
}

void LogFolder::clear_running() const {
  std::error_code ignored;
  fs::remove_all(running_, ignored);
}

}  // namespace agon::judge
