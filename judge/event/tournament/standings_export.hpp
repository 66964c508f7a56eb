// Standings for programs and spreadsheets.
#pragma once

#include "judge/event/tournament/record.hpp"
#include "judge/event/tournament/standings.hpp"

#include <string>

namespace agon::judge::tournament {

/// "late", "withdrawn", "replaced", "changed-game", "unranked", "remote", "unsandboxed" and
/// "unclocked", as far as they apply.
std::vector<std::string> marks_of(const Tournament& tournament, const Standing& row);

/// A row without its marks. The plan says only which figures there are.
OrderedJson figures_json(const TournamentPlan& plan, const std::string& name, const Standing& row);

/// The SHA-256 of the tournament's seed. It is shown before play, so the seed cannot be changed.
std::string seed_hash(const TournamentPlan& plan);
/// Whether the organiser has made the seed public.
bool is_seed_public(const Record& record);

/// A figure that cannot be known yet is null. `anchor` is what standings_of() was given.
OrderedJson standings_json(const Record& record, const Standings& standings,
                           const std::optional<Anchor>& anchor = {});

/// The same for a tournament that has no folder.
OrderedJson standings_json(const Tournament& tournament, const Standings& standings,
                           const std::optional<Anchor>& anchor = {});
/// Writes that JSON to the folder, where `agon verify` compares it with the logs.
void store_standings(const Record& record);

std::string standings_csv(const Tournament& tournament, const Standings& standings);

/// Gives a row's name and its marks.
using RowLabels = std::function<std::pair<std::string, std::vector<std::string>>(const Standing&)>;
std::string standings_csv(const TournamentPlan& plan, const std::vector<Standing>& rows,
                          const RowLabels& labels_of);

}  // namespace agon::judge::tournament
