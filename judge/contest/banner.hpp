// What every page shows of a contest.
#pragma once

#include "judge/contest/events.hpp"
#include "judge/view/web/site.hpp"

namespace agon::judge::contest {

/// All but the host's state.
OrderedJson banner_of(const Ladder& ladder, Database& database);
/// `up` is as in a ContestFrame.
web::SiteOptions site_options_of(Database& database, const Event& event, bool is_live,
                                 const std::string& up);

}  // namespace agon::judge::contest
