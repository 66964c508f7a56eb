// A tournament or a comparison at one moment, and the JSON that its pages show. A view never
// changes, so any number of threads may read it while the next one is made.
//
// In a solo game, or one with secrets, a replay is withheld until every match on its seed is
// played. With secret maps, all are withheld until the event is published. The organiser is shown
// all.
#pragma once

#include "judge/event/compare/play.hpp"
#include "judge/event/tournament/record.hpp"
#include "judge/event/tournament/standings.hpp"
#include "judge/view/web/http.hpp"

namespace agon::judge::web {

using tournament::Slot;

/// The log so far of each match that is being played.
using RunningLogs = std::map<Slot, fs::path>;

class EventView {
 public:
  /// `stages_begun` is 0 unless the tournament is shown as a stage of its event.
  EventView(const tournament::Record& record, int stages_begun, bool shows_maps);

  EventView(const ComparisonRecord& record, EventFolder folder);

  /// The finished log of a match. It need not exist.
  [[nodiscard]] fs::path log_of(const Slot& slot) const;
  [[nodiscard]] const tournament::TournamentPlan& plan() const { return state_.plan; }
  [[nodiscard]] const tournament::Results& results() const { return state_.results; }
  /// From renderer_of().
  [[nodiscard]] const std::string& renderer() const { return renderer_; }
  /// As `agon standings --json`, ready to send.
  [[nodiscard]] const SharedResponse& standings() const { return standings_response_; }

  [[nodiscard]] bool is_paired(const Slot& slot) const { return !state_.seats_of(slot).empty(); }
  /// Whether anyone may watch a match that is paired.
  [[nodiscard]] bool is_open(const Slot& slot) const;
  /// Whether a ruling has taken a paired match out of the results.
  [[nodiscard]] bool is_void(const Slot& slot) const;
  /// Looks in the folder, and leaves out the logs of runs that were killed.
  [[nodiscard]] RunningLogs find_running() const;

  // The JSON texts that docs/api.md describes.
  [[nodiscard]] std::string overview(const RunningLogs& running, bool is_organiser) const;
  [[nodiscard]] std::string projector(const RunningLogs& running, bool is_organiser) const;
  [[nodiscard]] std::string match_list(std::optional<int> agent, bool is_organiser) const;

 private:
  void set_table(OrderedJson table, const tournament::Results& logs);
  [[nodiscard]] OrderedJson running_json(const RunningLogs& running, bool is_organiser) const;
  [[nodiscard]] OrderedJson bracket_json() const;
  [[nodiscard]] OrderedJson pairings_json() const;

  EventFolder folder_;
  std::map<Slot, fs::path> comparison_logs_;
  tournament::Tournament state_;
  int stages_begun_ = 0;
  bool shows_maps_ = false;
  tournament::Standings standings_;
  OrderedJson table_;
  SharedResponse standings_response_;
  std::string renderer_;
  /// In a solo game, by round and game: whether every agent has played that seed.
  std::map<std::pair<int, int>, bool> played_seeds_;
};

/// The stages of an event that have begun, or else its one tournament.
struct EventViews {
  std::vector<std::shared_ptr<const EventView>> stages;
  bool has_stages = false;

  bool operator==(const EventViews&) const = default;
};

/// Reads an event's folder again and again. It belongs to one thread.
class EventReader {
 public:
  /// Throws InputError unless the event is a tournament or a comparison. With `shows_maps`, secret
  /// maps do not withhold replays.
  EventReader(const fs::path& event, GameSearch search, bool shows_maps = false);

  /// The newest views. A tournament in which nothing has changed keeps its view, and in the others
  /// only new logs are read. Throws InputError.
  EventViews refresh();

 private:
  struct Stage {
    Stage(const tournament::Folder& folder, const GameSearch& search) : record(folder, search) {}

    tournament::Record record;
    std::string other_state;  ///< What the view shows and Record::refresh() does not check.
    std::shared_ptr<const EventView> view;
  };

  EventViews refresh_comparison();

  EventFolder event_;
  GameSearch search_;
  bool shows_maps_;
  std::map<fs::path, Stage> stages_;
  /// The view of a comparison, and the times of its folders when that was made.
  std::pair<EventViews, std::string> comparison_;
};

}  // namespace agon::judge::web
