// A ladder's pages and JSON: its standings, a page for each version, the latest matches and their
// replays. A match appears only when its whole set is finished, so its seed can help nobody.
#pragma once

#include "judge/event/ladder/live_standings.hpp"
#include "judge/log/audience.hpp"
#include "judge/platform/locations.hpp"
#include "judge/view/web/response_cache.hpp"
#include "judge/view/web/site.hpp"

namespace agon::judge::web {

/// The pages of a ladder at one moment, for one reader.
struct LadderPages {
  const ladder::Ladder* ladder = nullptr;
  std::shared_ptr<const ladder::LadderStandings> standings;
  Audience audience;
  OrderedJson contest;  ///< What every page shows of the contest; null in a league.
  ContestFrame frame;
  bool is_served = false;

  /// `before` selects a page of a list of matches: only sets with lower numbers are listed. The
  /// result has a `replay_key` if it never changes, as replays and scripts do.
  [[nodiscard]] Resource find(const std::string& path, std::int64_t before = 0) const;

  /// Writes the pages as files, with the latest matches of each version.
  [[nodiscard]] WrittenSite write_to(const fs::path& out) const;
};

/// The answers of a ladder's pages, from a cache. Safe to use from many threads.
class LiveLadderSite {
 public:
  LiveLadderSite(const ladder::Ladder& ladder, const ladder::LiveStandings& standings)
      : ladder_(&ladder), standings_(&standings) {}

  /// `path` is from the top of this season's pages.
  void answer(const std::string& path, const HttpRequest& request, const HttpReply& reply,
              const Audience& audience, const OrderedJson& contest, const ContestFrame& frame);

 private:
  static constexpr std::size_t kCacheBytes = std::size_t{8} << 20U;

  const ladder::Ladder* ladder_;
  const ladder::LiveStandings* standings_;
  ResponseCache standings_cache_{kCacheBytes / 4, 2};
  ResponseCache lists_{kCacheBytes, 2};
  ResponseCache replays_{2 * kCacheBytes, host_cores() + 1};
};

}  // namespace agon::judge::web
