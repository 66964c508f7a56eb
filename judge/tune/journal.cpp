#include "judge/host/secrets.hpp"
#include "judge/tune/journal.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <fcntl.h>
#include <sys/file.h>

#include <utility>

namespace agon::tune {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kMaxBytes = std::size_t{1} << 30U;

}  // namespace

Journal::Journal(const fs::path& folder, const Assignments& settings, std::string seed)
    : path_(folder / "tuning.jsonl"), seed_(std::move(seed)) {
  create_folders(folder);
  if (!fs::exists(path_) && !fs::is_empty(folder)) {
    throw InputError(
        cat(folder.string(), " holds files and no tuning.jsonl. Give --out a new or empty folder"));
  }
  // Private: whoever knows the seed knows every game that is still to come.
  file_ = open_file(path_, O_RDWR | O_CREAT | O_APPEND, 0600);
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno == EWOULDBLOCK) {
      throw InputError(cat("another run is tuning in ", folder.string(), ". Wait for it"));
    }
    throw HostError("cannot lock " + path_.string(), errno);
  }
  if (!fs::is_regular_file(path_) || fs::file_size(path_) > kMaxBytes) {
    throw InputError(
        cat(path_.string(), " is not a file of at most 1 GiB. Give --out a new folder"));
  }
  const std::string text = read_all(file_, kMaxBytes);
  if (!text.empty()) {
    read(text, settings);
    return;
  }
  seed_ = seed_.empty() ? random_token() : seed_;
  JsonWriter header;
  header.text("type", "tuning").number("format", kFormat).text("seed", seed_);
  write_all(file_, header.value("settings", settings).line(), path_);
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
      begun ? remember(read_result(json)) : read_header(json, settings);
      begun = true;
    } catch (const InputError& error) {
      if (begun && i + 1 == lines.size()) {  // Cut short by a kill, so its match is played again.
        fs::resize_file(path_, text.size() - lines[i].size());
        return;
      }
      throw InputError(cat(path_.string(), ": line ", i + 1, ": ", error.what(), ". ",
                           begun ? "Remove that line, or give" : "To start afresh, give",
                           " --out a new folder"));
    }
  }
  if (!begun) {
    throw InputError(cat(path_.string(), " has no settings. Give --out a new folder"));
  }
  if (!text.ends_with('\n')) {
    write_all(file_, "\n", path_);
  }
}

void Journal::read_header(const Json& header, const Assignments& settings) {
  if (const int format = int_field(header, "format"); format != kFormat) {
    throw InputError(cat("its format is ", format, ", but this version of Agon reads ", kFormat));
  }
  Assignments stored = to_assignments(field(header, "settings"));
  std::vector<std::string> changes;
  for (const auto& [name, value] : settings) {
    if (stored[name] != value) {
      changes.push_back(cat(name, " was ", excerpt(stored[name]), " and is now ", excerpt(value)));
    }
  }
  if (!seed_.empty() && seed_ != string_field(header, "seed")) {
    changes.emplace_back("the seed differs");
  }
  if (!changes.empty()) {
    throw InputError("this run has other settings: " + join(changes, "; "));
  }
  seed_ = string_field(header, "seed");
}

void Journal::remember(const ResultRecord& result) {
  MatchKey key{result.seed};
  for (const SeatResult& seat : result.seats) {
    key.push_back(seat.agent);
  }
  results_.emplace(std::move(key), result);
}

const ResultRecord* Journal::find(const MatchKey& key) const {
  const auto found = results_.find(key);
  return found == results_.end() ? nullptr : &found->second;
}

void Journal::add(const ResultRecord& result) {
  write_all(file_, to_line(result), path_);
  remember(result);
}

}  // namespace agon::tune
