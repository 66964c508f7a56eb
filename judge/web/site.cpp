#include "judge/seat/clock.hpp"
#include "judge/tournament/formats/knockout.hpp"
#include "judge/tournament/standings_export.hpp"
#include "judge/web/assets.hpp"
#include "judge/web/page.hpp"
#include "judge/web/site.hpp"

#include <agon/protocol/text.hpp>

namespace agon::web {
namespace {

using namespace tournament;

std::string id_of(const Slot& slot) { return fs::path(Folder::log_name(slot)).stem(); }

Json names_of(const Plan& plan) {
  Json names = Json::array();
  for (const Entrant& entrant : plan.entrants) {
    names.push_back(entrant.name);
  }
  return names;
}

}  // namespace

Site::Site(const fs::path& results, const Telling& telling, bool live, GameSearch search)
    : folder_(results), telling_(telling), live_(live), search_(std::move(search)) {
  refresh();
  if (telling.review) {
    require_review(*plan_.match.game, plan_.match.options);
  }
}

void Site::refresh() {
  std::error_code missing;
  const fs::file_time_type written = fs::last_write_time(folder_.plan(), missing);
  if (!ledger_ || written != plan_written_) {
    Plan plan = folder_.read_plan(search_);
    renderer_ = renderer_of(*plan.match.game);
    ledger_.reset();
    plan_ = std::move(plan);
    ledger_.emplace(folder_, plan_, Ledger::Role::reader);
    plan_written_ = written;
  } else if (ledger_->refresh(); std::ssize(ledger_->results()) == standings_.matches) {
    return;
  }
  standings_ = standings_of(plan_, ledger_->results());
  table_ = trim(standings_json(plan_, standings_));
}

bool Site::is_open(const Slot& slot) const {
  const Results& results = ledger_->results();
  if (plan_.is_solo()) {
    for (int agent = 0; std::cmp_less(agent, plan_.entrants.size()); ++agent) {
      if (!results.contains({slot.round, agent, slot.game})) {
        return false;
      }
    }
    return true;
  }
  // Of a Saiblo game nothing is known, so it may have secrets.
  const bool has_secrets = plan_.game().secret_seed || plan_.match.game->is_relayed();
  const int first = slot.game - slot.game % plan_.seats();
  for (int leg = 0; leg < plan_.seats() && has_secrets; ++leg) {
    if (!results.contains({slot.round, slot.pairing, first + leg})) {
      return false;
    }
  }
  return true;
}

std::map<Slot, fs::path> Site::running() const {
  const Limits& limits = plan_.match.limits;
  // A log that has been still for longer than any turn can last was left by a run that was killed.
  const std::chrono::duration<double, std::milli> longest(
      TimeAccount::wall_cap_for(limits.start_ms + limits.move_ms + limits.bank_ms));
  std::map<Slot, fs::path> found;
  std::error_code gone;
  for (const fs::directory_entry& entry :
       live_ ? fs::directory_iterator(folder_.running(), gone) : fs::directory_iterator()) {
    const std::string name = entry.path().filename();
    const auto slot = Folder::slot_named(name.substr(0, name.find('.')) + ".jsonl");
    const auto written = entry.last_write_time(gone);
    if (slot && name.ends_with(".part") && !gone && !entry.is_symlink(gone) &&
        !ledger_->results().contains(*slot) &&
        fs::file_time_type::clock::now() - written < longest &&
        (!found.contains(*slot) || fs::last_write_time(found[*slot], gone) < written)) {
      found[*slot] = entry.path();
    }
  }
  return found;
}

std::string Site::bracket() const {
  Json rounds = Json::array();
  for (const Round& round :
       plan_.format == Format::knockout ? standings_.schedule.rounds : std::vector<Round>{}) {
    Json ties = Json::array();
    for (const Pairing& pairing : round) {
      const Tie tie = tie_of(ledger_->results(), static_cast<int>(rounds.size()) + 1,
                             static_cast<int>(ties.size()), plan_.games);
      const bool is_bye = pairing.second == kNoOne;
      ties.push_back(
          {{"agents",
            is_bye ? std::vector{pairing.first} : std::vector{pairing.first, pairing.second}},
           {"points", tie.points},
           {"winner", is_bye || tie.games == plan_.games
                          ? Json(knockout_winner(pairing, tie, plan_.game().higher_is_better))
                          : Json()}});
    }
    rounds.push_back(std::move(ties));
  }
  return dump(rounds);
}

std::string Site::overview() const {
  const auto meeting = [](const auto& each) {
    return cat('[', each.first.first, ',', each.first.second, ',', number_text(each.second.points),
               ',', each.second.games, ']');
  };
  Json playing = Json::array();
  for (const auto& [slot, log] : running()) {
    const auto& rounds = standings_.schedule.tables;
    if (slot.round >= 1 && slot.round <= std::ssize(rounds) &&
        slot.pairing < std::ssize(rounds[slot.round - 1])) {
      playing.push_back({{"id", id_of(slot)},
                         {"agents", seats_of(standings_.schedule, slot)},
                         {"open", is_open(slot)}});
    }
  }
  return JsonWriter()
      .value("agents", names_of(plan_))
      .raw("table", table_)
      .raw("cross", json_array(standings_.cross, meeting))
      .raw("bracket", bracket())
      .value("running", playing)
      .object();
}

std::string Site::match_list(std::optional<int> agent) const {
  const auto seat = [](const Played::Seat& each) {
    return JsonWriter()
        .number("agent", each.agent)
        .number("score", each.score)
        .number("rank", each.rank)
        .text("verdict", agon::to_string(each.verdict))
        .number("think_ms", std::round(each.think_ms * 10) / 10)
        .object();
  };
  std::vector<std::string> rows;
  for (const auto& [slot, played] : ledger_->results()) {
    if (!agent || std::ranges::count(played.seats, *agent, &Played::Seat::agent) > 0) {
      rows.push_back(JsonWriter()
                         .text("id", id_of(slot))
                         .number("round", slot.round)
                         .flag("open", is_open(slot))
                         .raw("seats", json_array(played.seats, seat))
                         .object());
    }
  }
  JsonWriter out;
  if (agent) {
    const auto place =
        std::ranges::find(standings_.rows, *agent, &Standing::agent) - standings_.rows.begin();
    out.number("agent", *agent).value("row", parse_json(table_)["standings"].at(place));
  }
  return out.value("agents", names_of(plan_))
      .raw("matches", json_array(rows, std::identity()))
      .object();
}

HttpResponse Site::story(const Slot& slot, std::size_t from) const {
  const auto under_way = ledger_->results().contains(slot) ? std::map<Slot, fs::path>{} : running();
  const fs::path log = under_way.contains(slot) ? under_way.at(slot) : folder_.log(slot);
  if (!fs::is_regular_file(fs::symlink_status(log))) {
    return HttpResponse::not_found();
  }
  if (!is_open(slot)) {
    return {403, "This replay is withheld until every match on its seed has been played."};
  }
  LogReader reader(log);
  const Json& context = reader.header().context;
  if (context.value("/tournament/id"_json_pointer, Json()) != plan_.id) {
    return HttpResponse::not_found();
  }
  if (plan_.match.game->is_relayed()) {
    return HttpResponse::json(Story::of_exchanges(log, telling_, from).object());
  }
  // A match from before the game's files were changed is shown by the version that played it.
  const ExternalGame* external = plan_.match.game->external();
  const bool is_older =
      external != nullptr && !search_.folder &&
      context.value("/external/hash"_json_pointer, Json()) != external->origin().hash;
  Replay replay(log, is_older ? game_of(reader) : plan_.match.game);
  return HttpResponse::json(Story::of_log(replay, telling_, from).object());
}

HttpResponse Site::api(std::string_view path, const HttpRequest& request) const {
  if (path == "standings" || path == "tournament") {
    return HttpResponse::json(path == "standings" ? table_ : overview());
  }
  if (path == "matches") {
    return HttpResponse::json(match_list(std::nullopt));
  }
  const std::string name(path.substr(path.find('/') + 1));
  if (const auto agent = parse_number<unsigned>(name);
      path.starts_with("agents/") && agent && *agent < plan_.entrants.size()) {
    return HttpResponse::json(match_list(static_cast<int>(*agent)));
  }
  const auto slot =
      path.starts_with("matches/") ? Folder::slot_named(name + ".jsonl") : std::nullopt;
  return slot ? story(*slot, request.from()) : HttpResponse::not_found();
}

HttpResponse Site::get(const HttpRequest& request) const {
  const std::string_view path =
      request.path.empty() ? "index.html" : std::string_view(request.path);
  if (path == "agon.js") {
    return {200, std::string(script()), "text/javascript"};
  }
  if (path == "game.js" && !renderer_.empty()) {
    return {200, renderer_, "text/javascript"};
  }
  if (path == "agon.css") {
    return {200, std::string(style_sheet()), "text/css"};
  }
  if (path.starts_with("api/")) {
    return api(path.substr(4), request);
  }
  if (!path.ends_with(".html")) {
    return HttpResponse::not_found();
  }
  // A page is the API's answer of the same name, in a shell.
  const std::string name(path == "index.html" ? "tournament" : path.substr(0, path.size() - 5));
  HttpResponse answer = name == "standings" ? HttpResponse::not_found() : api(name, {});
  if (answer.status != 200) {
    return answer;
  }
  const bool is_nested = name.find('/') != std::string::npos;
  const char* nested_kind = name.starts_with("agents/") ? "agent" : "replay";
  const char* top_kind = name == "matches" ? "matches" : "standings";
  return HttpResponse::html(Page{is_nested ? nested_kind : top_kind, answer.body,
                                 is_nested ? "../" : "", live_ ? "api/" + name : "",
                                 name.starts_with("matches/") ? renderer_ : ""}
                                .html());
}

std::vector<std::string> Site::paths() const {
  std::vector<std::string> paths{"agon.js", "agon.css", "matches.html"};
  if (!renderer_.empty()) {
    paths.emplace_back("game.js");
  }
  for (std::size_t agent = 0; agent < plan_.entrants.size(); ++agent) {
    paths.push_back(cat("agents/", agent, ".html"));
  }
  for (const auto& [slot, played] : ledger_->results()) {
    if (is_open(slot)) {
      paths.push_back(cat("matches/", id_of(slot), ".html"));
    }
  }
  paths.emplace_back("index.html");
  return paths;
}

}  // namespace agon::web
