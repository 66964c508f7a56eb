// `agon site` and `agon serve` for a ladder.
#pragma once

#include "judge/contest/contest.hpp"
#include "judge/view/web/site.hpp"

namespace agon::judge::contest {

/// Writes a league's or a contest's pages for any web host. A contest's old seasons and
/// revealed events have the addresses that they had on its server. A contest's replays are left out
/// unless its setting `public_replays` is on.
web::WrittenSite write_ladder_site(const Ladder& ladder, const fs::path& out,
                                   const Audience& audience);

/// Serves the same pages, live and read-only, until the program ends. It calls `on_address` first.
void serve_ladder(const Ladder& ladder, const std::string& host, int port, const Audience& audience,
                  const std::function<void(const std::string&)>& on_address);

}  // namespace agon::judge::contest
