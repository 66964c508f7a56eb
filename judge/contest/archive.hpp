// `agon site` and `agon serve` for a ladder.
#pragma once

#include "judge/contest/contest.hpp"

namespace agon::judge::contest {

/// Writes a league's or a contest's pages for any web host, and returns the number of files. A
/// contest's finals go into finals/, if they are revealed. With `output`, replays show what the
/// agents printed.
std::size_t write_ladder_site(const Ladder& ladder, const fs::path& out, bool output);

/// Serves the same pages, live and read-only, until the program ends. It calls `on_address` first.
void serve_ladder(const Ladder& ladder, const std::string& host, int port, bool output,
                  const std::function<void(const std::string&)>& on_address);

}  // namespace agon::judge::contest
