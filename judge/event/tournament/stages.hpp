// An event of several stages, such as a Swiss and then a knockout of its best eight. Each stage is
// an ordinary tournament in a folder of its own, and stages.json lists them.
#pragma once

#include "judge/event/tournament/entry.hpp"

namespace agon::judge::tournament {

inline constexpr int kMaxStages = 20;

struct Stage {
  std::string name;
  int top = 0;          ///< How many agents it takes from the stage before; 0 for all.
  TournamentPlan plan;  ///< As in an EntryRequest.
  std::string folder;   ///< Inside the event's folder.
};

/// The stages of a tournament file's tables, each a change to `plan`. Throws InputError.
std::vector<Stage> stages_of(const Json& tables, const TournamentPlan& plan);
/// Finds mistakes in the later stages before the first is played. Throws InputError.
void check_stages(const std::vector<Stage>& stages, int entrants);

/// The stages of the event in `event`; none if that is not such a folder. Throws InputError.
std::vector<Stage> read_stages(const fs::path& event);
void write_stages(const fs::path& event, const std::vector<Stage>& stages);

/// The folders of the stages that have started, or `event` itself if it has no stages.
std::vector<Folder> tournaments_in(const fs::path& event);
/// The last of those.
Folder find_tournament(const fs::path& event);

/// If `folder` is a stage of an event: the folders of the later stages, started or not.
std::vector<Folder> stages_after(const Folder& folder);
/// Call it when an event's replays go to anyone but the organiser. See require_unknown_seeds().
void note_replays_shown(const fs::path& event);
/// Whether the standings that are stored in the folder are those of a finished tournament.
bool was_finished(const Folder& folder);

/// Plays a stage to its end. It returns false if the later stages are not to start.
using StageFunction = std::function<bool(Entry&)>;

/// Checks and stores the stages, and enters each in turn. `request` has the agents of the first.
void start_stages(const fs::path& event, std::vector<Stage> stages, const EntryRequest& request,
                  const StageFunction& play);

/// Resumes an event with or without stages from its folder alone. `change` applies to every stage.
void resume_stages(const fs::path& event, const GameChange& change, const StageFunction& play);

}  // namespace agon::judge::tournament
