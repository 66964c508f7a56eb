// What a reader may see of a match. Every page and every copy of a log for others goes through
// this.
//
// An agent's output, notes, numbers and the details of its forfeits are private to its owner. An
// external game's hidden options are private to the organiser.
#pragma once

#include "judge/platform/filesystem.hpp"

#include <agon/protocol/log_records.hpp>

#include <string>
#include <vector>

namespace agon::judge {

/// The default is the public, which sees nothing private.
struct Audience {
  std::vector<std::string> own_agents;  ///< By name.
  bool sees_all_agents = false;
  bool sees_hidden_options = false;
  // On a ladder, a reader sees the matches of its team, and that team's agents are its own.
  std::string team;
  bool sees_all_replays = false;

  static Audience organiser() {
    return {.sees_all_agents = true, .sees_hidden_options = true, .sees_all_replays = true};
  }

  [[nodiscard]] bool sees_agent(const HeaderRecord& header, int seat) const;
  [[nodiscard]] HeaderRecord view_of(HeaderRecord header) const;
};

/// The names of the hidden options of the external game that `fields` records. Those are the
/// top-level fields of a log's header, or of an event's settings.
std::vector<std::string> hidden_options_in(const Json& fields);

/// Whether one of those has a value that is not its default, and so is not in the game's files.
bool has_secret_options(const Json& fields, const Json& options);

/// In the header of a log whose secret options are left out, this field is true.
inline constexpr const char* kOptionsWithheld = "options_withheld";

/// Copies a log with only what `audience` may see. The copy replays and verifies as the original
/// does, unless the game depends on a secret option that is left out.
void copy_for(const Audience& audience, const fs::path& log, const fs::path& copy);

}  // namespace agon::judge
