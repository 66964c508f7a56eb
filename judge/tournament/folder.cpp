#include "judge/tournament/folder.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

#include <fcntl.h>
#include <sys/file.h>

#include <array>
#include <cstdio>

namespace agon::tournament {

std::string Folder::log_name(const Slot& slot) {
  std::array<char, 64> name{};
  std::snprintf(name.data(), name.size(), "r%02d-p%04d-g%04d.jsonl", slot.round, slot.pairing,
                slot.game);
  return name.data();
}

std::optional<Slot> Folder::slot_named(const std::string& file) {
  const auto parts = split(std::string_view(file).substr(0, file.find('.')), '-');
  const auto number = [&](std::size_t i) {
    return parts.size() == 3 && !parts[i].empty()
               ? parse_number<int>(parts[i].substr(1)).value_or(0)
               : 0;
  };
  const Slot slot{number(0), number(1), number(2)};
  return log_name(slot) == file ? std::optional(slot) : std::nullopt;
}

Fd Folder::claim() const {
  create_folders(path_);
  if (!has_plan()) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
      const std::string name = entry.path().filename();
      if (name != "lock" && name != "lost+found" && !name.starts_with("tournament.json") &&
          !has_plan()) {
        throw InputError(cat(path_.string(), " holds ", name,
                             " and no tournament.json. Give --out a new or empty folder"));
      }
    }
  }
  Fd lock = open_file(path_ / "lock", O_RDWR | O_CREAT);
  if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) {
      throw HostError("cannot lock " + path_.string(), errno);
    }
    throw InputError(cat("another run is using ", path_.string(),
                         ". Wait for it; `agon standings` works meanwhile"));
  }
  return lock;
}

bool Folder::has_plan() const { return fs::exists(plan()); }

bool Folder::has_logs() const { return fs::exists(matches()) && !fs::is_empty(matches()); }

Plan Folder::read_plan(const GameSearch& search) const {
  if (!has_plan()) {
    throw InputError(
        cat(path_.string(), " holds no tournament.json. Give the --out folder of a tournament"));
  }
  constexpr std::size_t kMaxBytes = std::size_t{256} << 20U;
  const std::string text = read_text_file(plan(), kMaxBytes);
  try {
    return tournament::read_plan(parse_json(text), search);
  } catch (const InputError& error) {
    throw InputError(cat(plan().string(), ": ", error.what()));
  }
}

void Folder::write_plan(const Plan& plan) const {
  // Private: whoever knows the seed knows every game that is still to come.
  write_file(this->plan(), plan_text(plan), /*overwrite=*/true, 0600);
  create_folders(matches());
}

void Folder::place(const fs::path& finished, const Slot& slot) const {
  const fs::path target = log(slot);
  // Network file systems cannot rename without replacing, and some others cannot link.
  const bool placed =
      ::renameat2(AT_FDCWD, finished.c_str(), AT_FDCWD, target.c_str(), RENAME_NOREPLACE) == 0 ||
      errno == EEXIST || ::link(finished.c_str(), target.c_str()) == 0 || errno == EEXIST;
  if (!placed) {
    throw HostError("cannot create " + target.string(), errno);
  }
  ::unlink(finished.c_str());
}

void Folder::set_aside(const std::string& file) const {
  create_folders(path_ / "damaged");
  fs::path target = path_ / "damaged" / file;
  while (fs::exists(target)) {
    target += ".again";
  }
  fs::rename(matches() / file, target);
}

void Folder::clear_running() const {
  std::error_code ignored;
  fs::remove_all(running(), ignored);
}

}  // namespace agon::tournament
