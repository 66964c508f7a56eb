#include "judge/event/ladder/set_logs.hpp"
#include "judge/log/exchange.hpp"
#include "judge/log/referee_error.hpp"
#include "judge/platform/gzip.hpp"
#include "judge/platform/text.hpp"

namespace agon::judge::ladder {

void SetLogs::tidy(bool has_remote_workers) const {
  Database database = ladder_->open();
  std::error_code none;
  for (const fs::directory_entry& file : fs::directory_iterator(store().path(), none)) {
    const auto match = MatchId::parse(file.path().stem().string());
    if (!match ||
        database.number("SELECT state = 'open' FROM sets WHERE id = ?", {match->set}) == 0) {
      fs::remove(file, none);
    }
  }
  store().set_damaged_aside();
  if (!has_remote_workers) {
    store().clear_running();
  }
}

void SetLogs::archive(const MatchId& match) const {
  const fs::path log = path_of(match.text());
  const fs::path target = ladder_->log(match);
  const std::string packed = gzip(read_all(open_file(log), SIZE_MAX));
  if (fs::exists(target) && read_all(open_file(target), SIZE_MAX) != packed) {
    move_to_free_name(target, ladder_->folder() / "superseded");
  }
  write_file(target, packed, /*overwrite=*/true);
  if (fs::exists(replay_file_of(log))) {
    fs::rename(replay_file_of(log), replay_file_of(target));
  }
}

void SetLogs::remove(const std::string& id) const {
  std::error_code none;
  fs::remove(path_of(id), none);
  fs::remove(replay_file_of(path_of(id)), none);
}

void note_referee_errors_in(const Ladder& ladder, const fs::path& log) {
  for (const RefereeErrorRecord& error : referee_errors_in(log)) {
    note_fault(ladder, unchecked_action_text(error));
  }
}

}  // namespace agon::judge::ladder
