// An event's pages and JSON, by their addresses. `agon site` writes them to files, and
// site_server.hpp answers with them. Nothing is read but the logs of the tournament's own matches.
//
// Stage N of an event is under stages/N/, and the top shows the latest stage.
#pragma once

#include "judge/view/web/contest_frame.hpp"
#include "judge/view/web/event_view.hpp"
#include "judge/view/web/timeline.hpp"

namespace agon::judge::web {

struct SiteOptions {
  TimelineOptions shown;
  GameSearch search;
  bool is_served = false;  ///< Then pages poll, and running matches can be watched.
  ContestFrame frame;
  bool shows_maps = false;  ///< As for an EventReader.
};

/// A replay that could not be made, which has a page that says so.
struct FailedReplay {
  std::string match;
  std::string reason;
  bool is_mismatch = false;  ///< The log can be read, but differs from its replay.
};

/// What is at one address. Finding it is quick, and making it may take long.
struct Resource {
  /// The answer, if it exists already. Then the rest is empty.
  SharedResponse ready;
  std::function<HttpResponse()> make;
  /// For a replay: text that changes whenever the answer does. Other answers change with the Site.
  std::string replay_key;
  /// For a replay: `make` fills this in if the log or the referee is at fault.
  std::shared_ptr<std::optional<FailedReplay>> failure;
  bool is_same_for_all = false;  ///< The answer does not depend on who asks.
};

/// The replay of `match` that `make` gives. If that fails, the answer says so: as a page, if `root`
/// gives the path to the site's top.
Resource replay_resource(std::string match, std::string key, std::optional<std::string> root,
                         std::function<HttpResponse()> make);
/// The script or style sheet with that name, if it is one. `renderer` is game.js.
std::optional<Resource> find_asset(const std::string& name, std::function<std::string()> renderer);

/// "../" once for each folder in `path`.
std::string path_to_top(std::string_view path);

/// With a `root`, a page that gives the reason and links to the standings there; else plain text.
HttpResponse refusal(int status, const std::string& text, const std::optional<std::string>& root,
                     const OrderedJson& frame = nullptr);

struct WrittenSite {
  std::size_t files = 0;
  std::vector<FailedReplay> failed;
};

/// Writes the pages at `paths` as files. First it removes the pages of an earlier site in `out`,
/// which may show what is now private.
WrittenSite write_pages(const std::vector<std::string>& paths,
                        const std::function<Resource(const std::string&)>& find,
                        const fs::path& out);

/// It never changes, and is safe to use from many threads.
class Site {
 public:
  /// Throws InputError if the game lacks what the options ask for.
  Site(EventViews views, SiteOptions options);

  /// Whether it shows the same results and the same running matches.
  [[nodiscard]] bool is_like(const Site& other) const {
    return views_ == other.views_ && running_ == other.running_;
  }

  /// The result refers to this Site, which must outlive it.
  [[nodiscard]] Resource find(const std::string& path, std::size_t from, bool is_organiser) const;

  /// A refusal for a browser at `path`: a page with the reason and a link back.
  [[nodiscard]] HttpResponse problem_page(int status, const std::string& text,
                                          const std::string& path) const;

  /// Writes all pages as files.
  [[nodiscard]] WrittenSite write_to(const fs::path& out) const;

 private:
  /// An address, taken apart.
  struct Address {
    const EventView* view = nullptr;  ///< Null if there is no such stage.
    const RunningLogs* running = nullptr;
    std::string root;  ///< The relative path to the top of the stage's pages.
    /// A page is the API's answer of the same name in a shell. Other files have their own names.
    std::string name;
    bool is_page = false;
    OrderedJson frame;
    std::optional<Slot> match;

    [[nodiscard]] fs::path log() const;
    /// As refusal() takes it.
    [[nodiscard]] std::optional<std::string> root_if_page() const;
  };

  [[nodiscard]] Address parse_address(const std::string& path) const;
  [[nodiscard]] Resource find_list(const Address& address, bool is_organiser) const;
  [[nodiscard]] Resource find_replay(const Address& address, std::size_t from,
                                     bool is_organiser) const;
  [[nodiscard]] HttpResponse replay(const Address& address, std::size_t from) const;

  EventViews views_;
  std::vector<RunningLogs> running_;  ///< By stage.
  SiteOptions options_;
};

}  // namespace agon::judge::web
