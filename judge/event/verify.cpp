#include "judge/event/compare/play.hpp"
#include "judge/event/ladder/verify.hpp"
#include "judge/event/selfplay/selfplay.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/verify.hpp"
#include "judge/event/tune/play.hpp"
#include "judge/event/verify.hpp"

namespace agon::judge {
namespace {

void verify_series(const EventFolder& folder, const GameSearch& search, Verification& found) {
  const GameVersions games(folder, search);
  verify_game_copy(*games.current(), folder.path(), found);
  folder.read([&](const Json& json) {
    for (const Json& record : array_field(json, "agents")) {
      verify_copy(record, string_field(record, "name"), folder.path(), found);
    }
  });
  if (!found.differences.empty()) {
    return;
  }
  if (folder.kind() == EventKind::comparison) {
    verify_comparison(folder, games, found);
  } else if (folder.kind() == EventKind::selfplay) {
    selfplay::verify(folder, games, found);
  } else {
    tune::verify_journal(folder, found);
  }
}

}  // namespace

Verification verify_event(const EventFolder& folder, const GameSearch& search) {
  Verification found;
  if (folder.is_ladder()) {
    ladder::verify(ladder::Ladder(folder.path()), found);
    std::vector<fs::path> events{folder.path() / "finals"};
    std::error_code none;
    std::copy(fs::directory_iterator(folder.path() / "events", none), {},
              std::back_inserter(events));
    for (const fs::path& event : events) {
      for (const tournament::Folder& stage : tournament::tournaments_in(event)) {
        if (stage.has_settings()) {
          tournament::verify(stage, search, found);
        }
      }
    }
  } else if (folder.is_tournament()) {
    for (const tournament::Folder& stage : tournament::tournaments_in(folder.path())) {
      tournament::verify(stage, search, found);
    }
  } else {
    verify_series(folder, search, found);
  }
  if (found.unreplayed > 0) {
    found.notes.push_back(
        fmt::format("{} logs are of a game that cannot be replayed, or lack its hidden options, so "
                    "their results are taken as they stand",
                    found.unreplayed));
  }
  return found;
}

}  // namespace agon::judge
