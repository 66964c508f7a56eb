// The commands of `agon`. Each function adds one to the parser, and is in the file of that name.
// `agon reports` is in grades.cpp, because it shares its arguments.
#pragma once

#include "judge/cli/parser.hpp"
#include "judge/run/event_folder.hpp"
#include "judge/run/execution.hpp"

namespace agon::judge::cli {

void add_new(Parser& parser);
void add_pack(Parser& parser);
void add_kit(Parser& parser);
void add_match(Parser& parser);
void add_tournament(Parser& parser);
void add_compare(Parser& parser);
void add_standings(Parser& parser);
void add_league(Parser& parser);
void add_contest(Parser& parser);
void add_submit(Parser& parser);
void add_download(Parser& parser);
void add_resume(Parser& parser);
void add_amend(Parser& parser);
void add_verify(Parser& parser);
void add_publish(Parser& parser);
void add_grades(Parser& parser);
void add_reports(Parser& parser);
void add_worker(Parser& parser);
void add_replay(Parser& parser);
void add_import(Parser& parser);
void add_train(Parser& parser);
void add_selfplay(Parser& parser);
void add_tune(Parser& parser);
void add_site(Parser& parser);
void add_serve(Parser& parser);
void add_games(Parser& parser);
void add_check(Parser& parser);
void add_debug(Parser& parser);
void add_build(Parser& parser);
void add_review(Parser& parser);
void add_doctor(Parser& parser);

inline constexpr const char* kEventHelp = "The folder of an event";
inline constexpr const char* kTournamentHelp = "The tournament's --out folder";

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
