#include "judge/event/tournament/folder.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge::tournament {

Fd Folder::claim() const {
  create_folders(path_);
  if (!has_plan()) {
    for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
      const std::string name = entry.path().filename();
      if (name != "lock" && name != "lost+found" && !name.starts_with("tournament.json") &&
          !has_plan()) {
        throw InputError(
            fmt::format("{} holds {} and no tournament.json. Give --out a new or empty folder",
                        path_.string(), name));
      }
    }
  }
  Fd lock = lock_file(path_ / "lock", /*wait=*/false);
  if (!lock) {
    throw InputError(fmt::format(
        "another run is using {}. Wait for it; `agon standings` works meanwhile", path_.string()));
  }
  return lock;
}

bool Folder::has_plan() const { return fs::exists(plan()); }

bool Folder::has_logs() const { return fs::exists(matches()) && !fs::is_empty(matches()); }

Plan Folder::read_plan(const GameSearch& search) const {
  if (!has_plan()) {
    throw InputError(fmt::format(
        "{} holds no tournament.json. Give the --out folder of a tournament", path_.string()));
  }
  constexpr std::size_t kMaxBytes = std::size_t{256} << 20U;
  const std::string text = read_text_file(plan(), kMaxBytes);
  try {
    return tournament::read_plan(parse_json(text), search);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", plan().string(), error.what()));
  }
}

void Folder::write_plan(const Plan& plan) const {
  // Private: whoever knows the seed knows every game that is still to come.
  write_file(this->plan(), plan_text(plan), /*overwrite=*/true, 0600);
  create_folders(matches());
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

}  // namespace agon::judge::tournament
