// A match's moves and result, as text for the terminal.
#pragma once

#include "judge/game/presenter.hpp"
#include "judge/game/scorecard.hpp"
#include "judge/platform/files.hpp"

#include <string>

namespace agon::judge {

/// Who won, a table of the seats, and the detail of each forfeit.
std::string result_text(const ResultRecord& result, const std::string& variant = "");

/// "greedy 15018, sampled 9120".
std::string score_line(const std::vector<std::string>& names, const std::vector<double>& scores);

/// One line for a move or a forfeit.
std::string play_line(const Play& play, const HeaderRecord& header, Presenter& presenter);

/// Which seats were unsandboxed, unclocked or remote; empty if none.
std::string conditions_line(const HeaderRecord& header);

/// Prints a new match's result, as text or as JSON, and says where its log is.
void print_result(const ResultRecord& result, const fs::path& log, bool json,
                  const std::string& variant = "");

}  // namespace agon::judge
