// The commands of `agon`. Each is in the file of its name, except that `agon reports` is in
// grades.cpp and `agon download` in submit.cpp.
#pragma once

#include "judge/cli/parser.hpp"
#include "judge/platform/report.hpp"
#include "judge/run/event_folder.hpp"
#include "judge/run/execution.hpp"

#include <iostream>

namespace agon::judge::cli {

extern const Subcommand kNewCommand;
extern const Subcommand kPackCommand;
extern const Subcommand kKitCommand;
extern const Subcommand kMatchCommand;
extern const Subcommand kTournamentCommand;
extern const Subcommand kCompareCommand;
extern const Subcommand kStandingsCommand;
extern const Subcommand kLeagueCommand;
extern const Subcommand kContestCommand;
extern const Subcommand kSubmitCommand;
extern const Subcommand kDownloadCommand;
extern const Subcommand kResumeCommand;
extern const Subcommand kAmendCommand;
extern const Subcommand kVerifyCommand;
extern const Subcommand kPublishCommand;
extern const Subcommand kGradesCommand;
extern const Subcommand kReportsCommand;
extern const Subcommand kWorkerCommand;
extern const Subcommand kReplayCommand;
extern const Subcommand kImportCommand;
extern const Subcommand kTrainCommand;
extern const Subcommand kSelfplayCommand;
extern const Subcommand kTuneCommand;
extern const Subcommand kSiteCommand;
extern const Subcommand kServeCommand;
extern const Subcommand kGamesCommand;
extern const Subcommand kCheckCommand;
extern const Subcommand kDebugCommand;
extern const Subcommand kBuildCommand;
extern const Subcommand kReviewCommand;
extern const Subcommand kDoctorCommand;

inline constexpr const char* kEventHelp = "The folder of an event";
inline constexpr const char* kTournamentHelp = "The tournament's --out folder";
inline constexpr const char* kLogHelp = "A file that `agon match` wrote";

/// Removes the progress line, and prints `document` if `json` is set, or else the formatted text.
template <class... Values>
void print_outcome(bool json, const OrderedJson& document, fmt::format_string<Values...> text,
                   Values&&... values) {
  report::status("");
  std::cout << (json ? json_line(document) : fmt::format(text, std::forward<Values>(values)...));
}

/// How `agon resume` or `agon worker` goes on with an event.
struct Resumption {
  Execution execution;
  GameChange change;
  std::optional<int> games;
  bool json = false;
};

// Each of these is in the file of the command that starts such an event.
int resume_tournament(const EventFolder& folder, const Resumption& how);
int resume_comparison(const EventFolder& folder, const Resumption& how);
int resume_tuning(const EventFolder& folder, const Resumption& how);
int resume_selfplay(const EventFolder& folder, const Resumption& how);
int resume_league(const EventFolder& folder, const Resumption& how);

}  // namespace agon::judge::cli
