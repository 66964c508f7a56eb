// A tournament's pages and JSON. `agon site` writes them to files, and `agon serve` answers with
// them.
//
// Nothing is read but the plan and the logs of its own matches. In a solo game, or one with
// secrets, a replay is withheld until every match on its seed is played.
#pragma once

#include "judge/event/tournament/record.hpp"
#include "judge/event/tournament/standings.hpp"
#include "judge/view/web/http.hpp"
#include "judge/view/web/timeline.hpp"

#include <map>
#include <optional>

namespace agon::judge::web {

class Site {
 public:
  /// If `live`, pages ask for news, and matches under way can be watched.
  Site(const fs::path& results, const TimelineOptions& shown, bool live, GameSearch search = {});

  /// Takes in what has changed in the folder.
  void refresh();

  /// Safe to call from many threads, but not beside refresh().
  [[nodiscard]] HttpResponse get(const HttpRequest& request) const;

  /// Writes all pages as files, and returns their number.
  [[nodiscard]] std::size_t write_to(const fs::path& out) const;

 private:
  using Slot = tournament::Slot;

  [[nodiscard]] std::vector<std::string> paths() const;

  [[nodiscard]] bool is_open(const Slot& slot) const;
  [[nodiscard]] std::map<Slot, fs::path> running() const;
  [[nodiscard]] std::string overview() const;

  [[nodiscard]] std::string match_list(std::optional<int> agent) const;
  [[nodiscard]] HttpResponse replay(const Slot& slot, std::size_t from) const;
  [[nodiscard]] HttpResponse api(std::string_view path, const HttpRequest& request) const;

  tournament::Folder folder_;
  TimelineOptions shown_;
  bool live_;
  GameSearch search_;
  std::string renderer_;
  tournament::Record record_;
  const tournament::Plan& plan_ = record_.plan();
  tournament::Standings standings_;
  OrderedJson table_;  ///< The standings as JSON.
};

}  // namespace agon::judge::web
