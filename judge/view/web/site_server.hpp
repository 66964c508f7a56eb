// `agon serve`: a tournament's site over HTTP, live while the tournament runs.
//
// No request reads the folder's results. One thread looks for new ones, and then puts a new Site in
// place of the old. Replays and lists are made on separate threads, so neither waits for the other.
#pragma once

#include "judge/view/web/response_cache.hpp"
#include "judge/view/web/site.hpp"

#include <thread>

namespace agon::judge::web {

/// The answers of a site that follows its folder. Safe to use from many threads.
class LiveSite {
 public:
  /// Throws InputError.
  LiveSite(const fs::path& folder, SiteOptions options);

  /// `path` is from the site's top.
  void answer(const std::string& path, const HttpRequest& request, const HttpReply& reply,
              bool is_organiser);
  [[nodiscard]] std::shared_ptr<const Site> site() { return edition().site; }

 private:
  struct Edition {
    std::shared_ptr<const Site> site;
    long number = 0;
  };

  Edition edition();
  void watch(const std::stop_token& stop);
  void refresh();

  SiteOptions options_;
  EventReader reader_;  ///< Only the watching thread uses it.
  std::mutex mutex_;
  Edition edition_;
  ResponseCache lists_;
  ResponseCache replays_;
  std::jthread watcher_;
};

/// Serves the site until the program ends. It calls `on_address` first. A reader with the
/// organiser's `token` is shown the replays that are withheld from others, and a browser gets it as
/// a cookie at organiser?token=TOKEN. Throws InputError.
void serve_site(const fs::path& folder, SiteOptions options, const std::string& token,
                const std::string& host, int port,
                const std::function<void(const std::string&)>& on_address);

}  // namespace agon::judge::web
