#include "judge/event/tournament/formats/knockout.hpp"
#include "judge/event/tournament/formats/swiss.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/player/clock.hpp"
#include "judge/view/terminal/comparison_text.hpp"
#include "judge/view/web/event_view.hpp"
#include "judge/view/web/page.hpp"

namespace agon::judge::web {
namespace {

using namespace tournament;

/// The tie-break rule that separated the last agent that advances from the first that does not.
const char* tie_break_of(const Tie& tie, const Slot& slot, const Tournament& state) {
  int forfeits = 0;
  std::array<double, 2> scores{};
  for (const Played& played : games_of(state.results, slot.round, slot.pairing, state.plan.games)) {
    for (int side = 0; side < 2; ++side) {
      const Played::Seat& seat = *std::ranges::find(
          played.seats, tie.order.at(tie.advancing - 1 + side), &Played::Seat::agent);
      forfeits += seat.verdict == Verdict::ok ? 0 : 1 - 2 * side;
      scores.at(side) += seat.score;
    }
  }
  if (forfeits != 0) {
    return "fewer forfeits";
  }
  return scores[0] != scores[1] ? "better total score" : "better seed";
}

/// Empty if the points decided.
std::string decided_by_text(const Tie& tie, const Slot& slot, const Tournament& state) {
  if (!tie.is_over || tie.decided_by == Tie::DecidedBy::points) {
    return "";
  }
  if (tie.decided_by == Tie::DecidedBy::tie_break) {
    return fmt::format("tie-break: {}", tie_break_of(tie, slot, state));
  }
  return tie.decided_by == Tie::DecidedBy::walkover ? "walkover" : "as recorded";
}

OrderedJson tie_json(const Tie& tie, const Slot& slot, const Tournament& state) {
  constexpr std::array kParts{"main", "losers", "final"};
  const auto through = std::views::take(tie.order, tie.is_over ? tie.advancing : 0);
  return {{"agents", tie.agents},
          {"points", tie.points},
          {"winner", tie.is_over && !tie.order.empty() ? Json(tie.winner()) : Json()},
          {"through", json_list(through, std::identity())},
          {"part", kParts.at(static_cast<std::size_t>(tie.part))},
          {"decided_by", decided_by_text(tie, slot, state)}};
}

std::string changed_at(const fs::path& path) {
  std::error_code none;
  return fmt::format("{} ", fs::last_write_time(path, none).time_since_epoch().count());
}

/// An error's message may quote a seed, a hidden option or an agent's output.
OrderedJson without_reasons(OrderedJson standings) {
  for (OrderedJson& match : standings["unplayable"]) {
    match["reason"] = "the game's referee failed, or refused to start";
  }
  for (OrderedJson& file : standings["unreadable"]) {
    file["reason"] = "it is damaged, or is the log of another match";
  }
  return standings;
}

}  // namespace

EventView::EventView(const Record& record, int stages_begun, bool shows_maps)
    : folder_(record.folder()),
      state_(record.tournament()),
      stages_begun_(stages_begun),
      shows_maps_(shows_maps),
      standings_(standings_of(state_)) {
  set_table(without_reasons(standings_json(record, standings_)), record.logs());
}

EventView::EventView(const ComparisonRecord& record, EventFolder folder)
    : folder_(std::move(folder)),
      comparison_logs_(record.logs),
      state_(record.tournament),
      standings_(standings_of(state_)) {
  set_table(comparison_standings_json(record), results());
}

fs::path EventView::log_of(const Slot& slot) const {
  const auto found = comparison_logs_.find(slot);
  return found != comparison_logs_.end() ? found->second : folder_.logs().log_of(slot.id());
}

void EventView::set_table(OrderedJson table, const Results& logs) {
  table_ = std::move(table);
  standings_response_ = HttpResponse::json(json_text(table_)).cacheable();
  renderer_ = renderer_of(*plan().match.game);
  if (!plan().is_solo()) {
    return;
  }
  for (const auto& [slot, played] : logs) {
    const auto [seed, is_new] = played_seeds_.try_emplace({slot.round, slot.game}, true);
    for (int agent = 0; is_new && std::cmp_less(agent, plan().entrants.size()); ++agent) {
      seed->second = seed->second && !state_.is_pending({slot.round, agent, slot.game});
    }
  }
}

bool EventView::is_open(const Slot& slot) const {
  if (plan().match.has_secret_maps() && table_["seed"].is_null() && !shows_maps_) {
    return false;  // A replay shows its map, and the maps have not been revealed.
  }
  if (plan().is_solo()) {
    const auto seed = played_seeds_.find({slot.round, slot.game});
    return seed != played_seeds_.end() && seed->second;
  }
  const bool has_secrets = plan().match.game->may_have_secrets();
  const int first = slot.game - slot.game % plan().seats();
  for (int leg = 0; leg < plan().seats() && has_secrets; ++leg) {
    if (state_.is_pending({slot.round, slot.pairing, first + leg})) {
      return false;
    }
  }
  return true;
}

bool EventView::is_void(const Slot& slot) const {
  return comparison_logs_.empty() && !results().contains(slot) && !state_.is_pending(slot);
}

RunningLogs EventView::find_running() const {
  const Limits& limits = plan().match.limits;
  // On a shared file system, nobody can tell whether another machine has a log open. But one that
  // has not changed for longer than any turn can last was left by a run that was killed.
  const std::chrono::duration<double, std::milli> longest(
      TimeLimit::wall_cap_for(limits.start_ms + limits.move_ms + limits.bank_ms));
  RunningLogs found;
  std::error_code gone;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_.logs().running(), gone)) {
    const std::string name = entry.path().filename();
    const auto slot = Slot::from_id(name.substr(0, name.find('.')));
    const auto written = entry.last_write_time(gone);
    if (slot && name.ends_with(".part") && !gone && !entry.is_symlink(gone) &&
        state_.is_pending(*slot) && fs::file_time_type::clock::now() - written < longest &&
        !is_closed_by_writers(entry) &&
        (!found.contains(*slot) || fs::last_write_time(found[*slot], gone) < written)) {
      found[*slot] = entry.path();
    }
  }
  return found;
}

OrderedJson EventView::running_json(const RunningLogs& running, bool is_organiser) const {
  return json_list(running | std::views::keys, [&](const Slot& slot) {
    return Json{{"id", slot.id()},
                {"agents", state_.seats_of(slot)},
                {"open", is_organiser || is_open(slot)}};
  });
}

OrderedJson EventView::bracket_json() const {
  OrderedJson rounds = OrderedJson::array();
  for (int round = 1; const std::vector<Tie>& ties : state_.summary.bracket) {
    int pairing = 0;
    rounds.push_back(
        json_list(ties, [&](const Tie& tie) { return tie_json(tie, {round, pairing++}, state_); }));
    ++round;
  }
  return rounds;
}

OrderedJson EventView::pairings_json() const {
  OrderedJson rounds = OrderedJson::array();
  for (int round = 1; plan().format == Format::swiss && round <= std::ssize(state_.rounds);
       ++round) {
    int pairing = 0;
    rounds.push_back(json_list(state_.rounds[round - 1], [&](const Lineup& agents) {
      const Slot slot{round, pairing++};
      Tie tie = tie_of(agents, 1, slot, results(), plan(), state_.rulings);
      for (std::size_t side = 0; side < agents.size(); ++side) {
        const int games =
            walkovers_of(agents[side], agents, slot, plan().games, results(), state_.rulings);
        const bool earns = state_.summary.placings.at(agents[side]).free_points > 0;
        tie.points[side] += earns ? games * (plan().seats() == 2 ? 1 : 0.5) : 0;
      }
      return OrderedJson{
          {"agents", agents},
          {"points", json_list(tie.points, json_number)},
          {"decided_by", tie.decided_by == Tie::DecidedBy::walkover ? "walkover" : ""}};
    }));
  }
  return rounds;
}

std::string EventView::overview(const RunningLogs& running, bool is_organiser) const {
  const auto meeting = [](const auto& each) {
    return OrderedJson{each.first.first, each.first.second, json_number(each.second.points),
                       each.second.games};
  };
  return json_text({{"agents", json_list(plan().entrants, &Entrant::name)},
                    {"table", table_},
                    {"cross", json_list(standings_.cross, meeting)},
                    {"bracket", bracket_json()},
                    {"running", running_json(running, is_organiser)},
                    {"pairings", pairings_json()},
                    {"seats", plan().seats()},
                    {"stages_begun", stages_begun_},
                    {"higher_is_better", plan().game().higher_is_better},
                    {"organiser", is_organiser}});
}

std::string EventView::projector(const RunningLogs& running, bool is_organiser) const {
  OrderedJson bracket = bracket_json();
  for (int round = 1; round <= std::ssize(bracket); ++round) {
    for (int pairing = 0; OrderedJson& tie : bracket[round - 1]) {
      OrderedJson& games = tie["games"] = OrderedJson::array();
      for (Slot slot{round, pairing++, 0}; slot.game < plan().games; ++slot.game) {
        // A match that has just ended has its log before it has its result here.
        const bool has_begun = results().contains(slot) || running.contains(slot) ||
                               (state_.is_pending(slot) && fs::exists(log_of(slot)));
        if (has_begun && (is_organiser || is_open(slot))) {
          games.push_back(slot.id());
        }
      }
    }
  }
  return json_text({{"agents", json_list(plan().entrants, &Entrant::name)},
                    {"table", table_},
                    {"bracket", bracket},
                    {"stages_begun", stages_begun_},
                    {"running", running_json(running, is_organiser)},
                    {"organiser", is_organiser}});
}

std::string EventView::match_list(std::optional<int> agent, bool is_organiser) const {
  const auto seat = [](const Played::Seat& each) {
    return OrderedJson{{"agent", each.agent},
                       {"score", json_number(each.score)},
                       {"rank", each.rank},
                       {"verdict", agon::to_string(each.verdict)},
                       {"think_ms", json_number(std::round(each.think_ms * 10) / 10)}};
  };
  std::vector<std::string> rows;
  for (const auto& [slot, played] : results()) {
    if (!agent || std::ranges::count(played.seats, *agent, &Played::Seat::agent) > 0) {
      rows.push_back(json_text({{"id", slot.id()},
                                {"round", slot.round},
                                {"open", is_organiser || is_open(slot)},
                                {"seats", json_list(played.seats, seat)}}));
    }
  }
  OrderedJson json;
  if (agent) {
    const auto found =
        std::ranges::find(standings_.rows, *agent, &Standing::agent) - standings_.rows.begin();
    OrderedJson amendments = OrderedJson::array();
    std::ranges::copy_if(
        table_["amendments"], std::back_inserter(amendments),
        [&](const OrderedJson& each) { return each["agent"] == plan().entrants[*agent].name; });
    json = {
        {"agent", *agent},
        {"row", found < std::ssize(standings_.rows) ? Json(table_["standings"][found]) : Json()},
        {"amendments", amendments}};
  }
  json["agents"] = json_list(plan().entrants, &Entrant::name);
  return with_json_text(json, "matches", '[' + join(rows, ",") + ']',
                        {{"seats", plan().seats()},
                         {"forfeits_earn", plan().forfeits_earn()},
                         {"higher_is_better", plan().game().higher_is_better},
                         {"organiser", is_organiser}});
}

EventReader::EventReader(const fs::path& event, GameSearch search, bool shows_maps)
    : event_(EventFolder::open(event)), search_(std::move(search)), shows_maps_(shows_maps) {
  if (!event_.is_tournament() && event_.kind() != EventKind::comparison) {
    event_.refuse("an event that stores its matches' logs");
  }
}

EventViews EventReader::refresh_comparison() {
  const std::string times = changed_at(event_.path()) + changed_at(event_.logs().unplayable());
  if (times != comparison_.second) {
    comparison_ = {{{std::make_shared<const EventView>(ComparisonRecord(event_, search_), event_)}},
                   times};
  }
  return comparison_.first;
}

EventViews EventReader::refresh() {
  if (!event_.is_tournament()) {
    return refresh_comparison();
  }
  const std::vector<Folder> folders = tournaments_in(event_.path());
  EventViews views{.has_stages = event_.kind() == EventKind::stages};
  const int begun = views.has_stages ? static_cast<int>(folders.size()) : 0;
  for (const Folder& folder : folders) {
    const auto [entry, is_new] = stages_.try_emplace(folder.path(), folder, search_);
    Stage& stage = entry->second;
    if (!is_new && stage.record.refresh()) {
      stage.view.reset();
    }
    const std::string other_state =
        fmt::format("{} {} {}{}", begun, is_seed_public(stage.record),
                    changed_at(folder.logs().unplayable()), changed_at(folders.back().standings()));
    if (!stage.view || other_state != stage.other_state) {
      stage.view = std::make_shared<const EventView>(stage.record, begun, shows_maps_);
      stage.other_state = other_state;
    }
    views.stages.push_back(stage.view);
  }
  return views;
}

}  // namespace agon::judge::web
