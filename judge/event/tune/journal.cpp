#include "judge/event/tune/journal.hpp"
#include "judge/log/event_kind.hpp"
#include "judge/match/settings_table.hpp"
#include "judge/platform/lists.hpp"
#include "judge/platform/secrets.hpp"

#include <utility>

namespace agon::judge::tune {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kMaxBytes = std::size_t{1} << 30U;

}  // namespace

Journal::Journal(const fs::path& folder, const Assignments& settings, std::string seed,
                 bool may_write)
    : path_(folder / info_of(EventKind::tuning).marker),
      seed_(std::move(seed)),
      may_write_(may_write) {
  // Private: whoever knows the seed knows every game that is still to come.
  file_ = may_write ? lock_file(path_, /*wait=*/true, 0600) : open_file(path_);
  if (!fs::is_regular_file(path_) || fs::file_size(path_) > kMaxBytes) {
    throw InputError(
        fmt::format("{} is not a file of at most 1 GiB. Give --out a new folder", path_.string()));
  }
  const std::string text = read_all(file_, kMaxBytes);
  // A full disk can cut the first line short. Then nothing has been played.
  const bool is_cut_header = text.starts_with(R"({"type":"tuning")") &&
                             text.find('\n') == std::string::npos && !text.ends_with("}}");
  if (!may_write || (!text.empty() && !is_cut_header)) {
    read(text, settings);
    return;
  }
  truncate_file(file_, 0, path_);
  seed_ = seed_.empty() ? random_token() : seed_;
  write_all(
      file_,
      json_line({{"type", "tuning"}, {"format", kFormat}, {"seed", seed_}, {"settings", settings}}),
      path_);
}

void Journal::read(std::string_view text, const Assignments& settings) {
  const auto lines = split(without_bom(text), '\n');
  bool begun = false;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    try {
      if (trim(lines[i]).empty()) {
        continue;
      }
      const Json json = parse_json(lines[i]);
      if (begun) {
        const ResultRecord result = read_result(json);
        results_.try_emplace({result.seed, list_of(result.seats, &SeatResult::agent)}, result);
        was_empty_ = false;
      } else {
        read_header(json, settings);
      }
      begun = true;
    } catch (const InputError& error) {
      if (begun && i + 1 == lines.size()) {  // Cut short by a kill, so its match is played again.
        if (may_write_) {
          truncate_file(file_, text.size() - lines[i].size(), path_);
        }
        return;
      }
      throw InputError(fmt::format("{}: line {}: {}. {} --out a new folder", path_.string(), i + 1,
                                   error.what(),
                                   begun ? "Remove that line, or give" : "To start afresh, give"));
    }
  }
  if (!begun) {
    throw InputError(fmt::format("{} has no settings. Give --out a new folder", path_.string()));
  }
  if (may_write_ && !text.ends_with('\n')) {
    write_all(file_, "\n", path_);
  }
}

void Journal::read_header(const Json& header, const Assignments& settings) {
  if (const int format = int_field(header, "format"); format != kFormat) {
    throw InputError(
        fmt::format("its format is {}, but this version of Agon reads {}", format, kFormat));
  }
  Assignments stored = to_assignments(field(header, "settings"));
  for (const auto& [name, value] : settings) {
    stored.try_emplace(name);  // A setting that is newer than the journal was not set.
  }
  std::vector<std::string> changes = differences_between(stored, settings);
  if (!seed_.empty() && seed_ != string_field(header, "seed")) {
    changes.emplace_back("the seed differs");
  }
  if (!changes.empty()) {
    throw InputError("this run has other settings: " + join(changes, "; "));
  }
  seed_ = string_field(header, "seed");
}

std::optional<ResultRecord> Journal::find(const MatchSpec& spec) {
  const std::scoped_lock lock(mutex_);
  const auto found = results_.find({spec.seed, list_of(spec.seats, &SeatSpec::name)});
  return found == results_.end() ? std::nullopt : std::optional(found->second);
}

ResultRecord Journal::add(const MatchSpec& spec, const PlayFunction& play) {
  const ResultRecord result = ResultStore::add(spec, play);
  const std::pair key(spec.seed, list_of(spec.seats, &SeatSpec::name));
  const std::scoped_lock lock(mutex_);
  if (!results_.contains(key)) {
    write_all(file_, to_line(result), path_);
  }
  return results_.emplace(key, result).first->second;
}

}  // namespace agon::judge::tune
