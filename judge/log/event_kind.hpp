// The kinds of event, and the files by which their folders are recognised.
#pragma once

#include <array>
#include <cstdint>

namespace agon::judge {

enum class EventKind : std::uint8_t {
  tournament,
  stages,
  comparison,
  tuning,
  selfplay,
  league,
  contest,
};

struct EventKindInfo {
  EventKind kind{};
  const char* noun = "";    ///< For messages.
  const char* marker = "";  ///< The first file that such a folder gets.
  const char* settings_file = "";
  int version = 1;                 ///< The newest version of that file.
  const char* first_command = "";  ///< The command that makes the folder.
  /// The command that plays the event, and shows how far it has come.
  const char* command = "resume";
};

/// In the order of EventKind.
inline constexpr std::array<EventKindInfo, 7> kEventKinds{{
    {EventKind::tournament, "a tournament", "tournament.json", "tournament.json", 3, "tournament"},
    {EventKind::stages, "a tournament in stages", "stages.json", "stages.json", 1, "tournament"},
    {EventKind::comparison, "a comparison", "comparison.json", "comparison.json", 1, "compare"},
    {EventKind::tuning, "a tuning", "tuning.jsonl", "tuning.json", 1, "tune"},
    {EventKind::selfplay, "self-play", "selfplay.json", "selfplay.json", 1, "selfplay"},
    {EventKind::league, "a league", "ladder.json", "ladder.json", 1, "league init", "league run"},
    {EventKind::contest, "a contest", "ladder.json", "ladder.json", 1, "contest init",
     "contest serve"},
}};

constexpr const EventKindInfo& info_of(EventKind kind) {
  return kEventKinds.at(static_cast<std::size_t>(kind));
}

}  // namespace agon::judge
