// A tournament's pages and JSON. `agon site` writes them to files, and `agon serve` answers with
// them.
//
// Nothing is read but the plan and the logs of its own matches. In a solo game, or one with
// secrets, a replay is withheld until every match on its seed is played.
#pragma once

#include "judge/tournament/ledger.hpp"
#include "judge/tournament/standings.hpp"
#include "judge/web/http.hpp"
#include "judge/web/story.hpp"

#include <map>
#include <optional>

namespace agon::web {

class Site {
 public:
  /// If `live`, pages ask for news, and matches under way can be watched.
  Site(const fs::path& results, const Telling& telling, bool live, GameSearch search = {});

  /// Takes in what has changed in the folder.
  void refresh();

  /// Safe to call from many threads, but not beside refresh().
  [[nodiscard]] HttpResponse get(const HttpRequest& request) const;

  /// Those of a static site, the front page last.
  [[nodiscard]] std::vector<std::string> paths() const;

 private:
  using Slot = tournament::Slot;

  [[nodiscard]] bool is_open(const Slot& slot) const;
  [[nodiscard]] std::map<Slot, fs::path> running() const;
  [[nodiscard]] std::string overview() const;
  [[nodiscard]] std::string bracket() const;
  [[nodiscard]] std::string match_list(std::optional<int> agent) const;
  [[nodiscard]] HttpResponse story(const Slot& slot, std::size_t from) const;
  [[nodiscard]] HttpResponse api(std::string_view path, const HttpRequest& request) const;

  tournament::Folder folder_;
  Telling telling_;
  bool live_;
  GameSearch search_;
  std::string renderer_;
  fs::file_time_type plan_written_;
  tournament::Plan plan_;
  std::optional<tournament::Ledger> ledger_;
  tournament::Standings standings_;
  std::string table_;  ///< The standings as JSON.
};

}  // namespace agon::web
