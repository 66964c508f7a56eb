#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/places.hpp"
#include "judge/platform/report.hpp"
#include "judge/player/clock.hpp"
#include "judge/view/web/page.hpp"
#include "judge/view/web/site.hpp"

#include <agon/learn/parallel.hpp>

#include <set>

namespace agon::judge::web {
namespace {

using namespace tournament;

/// Removes the pages of an earlier site that this one lacks. They may show what is now withheld.
void remove_stale_pages(const fs::path& out, const std::vector<std::string>& paths) {
  const std::set<std::string> wanted(paths.begin(), paths.end());
  for (const char* part : {"agents", "matches"}) {
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator(out / part, none)) {
      const std::string stem = entry.path().stem();
      const bool is_ours =
          entry.path().extension() == ".html" && (parse_number<int>(stem) || Slot::from_id(stem));
      if (is_ours && !wanted.contains(fs::path(part) / entry.path().filename())) {
        fs::remove(entry);
      }
    }
  }
}

}  // namespace

Site::Site(const fs::path& results, const TimelineOptions& shown, bool live, GameSearch search)
    : folder_(find_tournament(results)),
      shown_(shown),
      live_(live),
      search_(std::move(search)),
      record_(folder_, search_) {
  refresh();
  if (shown.review) {
    require_review(*plan_.match.game);
  }
}

void Site::refresh() {
  if (record_.refresh() || table_.is_null()) {
    renderer_ = renderer_of(*plan_.match.game);
    standings_ = standings_of(record_.tournament());
    table_ = standings_json(record_, standings_);
  }
}

bool Site::is_open(const Slot& slot) const {
  if (plan_.is_solo()) {
    for (int agent = 0; std::cmp_less(agent, plan_.entrants.size()); ++agent) {
      if (record_.tournament().is_pending({slot.round, agent, slot.game})) {
        return false;
      }
    }
    return true;
  }
  const bool has_secrets = plan_.match.game->may_have_secrets();
  const int first = slot.game - slot.game % plan_.seats();
  for (int leg = 0; leg < plan_.seats() && has_secrets; ++leg) {
    if (record_.tournament().is_pending({slot.round, slot.pairing, first + leg})) {
      return false;
    }
  }
  return true;
}

std::map<Slot, fs::path> Site::running() const {
  const Limits& limits = plan_.match.limits;
  // A log that has been still for longer than any turn can last was left by a run that was killed.
  const std::chrono::duration<double, std::milli> longest(
      TimeLimit::wall_cap_for(limits.start_ms + limits.move_ms + limits.bank_ms));
  std::map<Slot, fs::path> found;
  std::error_code gone;
  for (const fs::directory_entry& entry :
       live_ ? fs::directory_iterator(folder_.running(), gone) : fs::directory_iterator()) {
    const std::string name = entry.path().filename();
    const auto slot = Slot::from_id(name.substr(0, name.find('.')));
    const auto written = entry.last_write_time(gone);
    if (slot && name.ends_with(".part") && !gone && !entry.is_symlink(gone) &&
        !record_.results().contains(*slot) &&
        fs::file_time_type::clock::now() - written < longest &&
        (!found.contains(*slot) || fs::last_write_time(found[*slot], gone) < written)) {
      found[*slot] = entry.path();
    }
  }
  return found;
}

std::string Site::overview() const {
  const auto meeting = [](const auto& each) {
    return OrderedJson{each.first.first, each.first.second, json_number(each.second.points),
                       each.second.games};
  };
  const auto tie = [](const Tie& each) {
    return Json{{"agents", each.agents},
                {"points", each.points},
                {"winner", each.is_over ? Json(each.winner()) : Json()}};
  };
  const auto round = [&](const std::vector<Tie>& ties) { return json_list(ties, tie); };
  Json playing = Json::array();
  for (const auto& [slot, log] : running()) {
    if (record_.tournament().is_pending(slot)) {
      playing.push_back({{"id", slot.id()},
                         {"agents", record_.tournament().seats_of(slot)},
                         {"open", is_open(slot)}});
    }
  }
  return json_text({{"agents", json_list(plan_.entrants, &Entrant::name)},
                    {"table", table_},
                    {"cross", json_list(standings_.cross, meeting)},
                    {"bracket", json_list(record_.tournament().summary.bracket, round)},
                    {"running", playing}});
}

std::string Site::match_list(std::optional<int> agent) const {
  const auto seat = [](const Played::Seat& each) {
    return OrderedJson{{"agent", each.agent},
                       {"score", json_number(each.score)},
                       {"rank", each.rank},
                       {"verdict", agon::to_string(each.verdict)},
                       {"think_ms", json_number(std::round(each.think_ms * 10) / 10)}};
  };
  std::vector<std::string> rows;
  for (const auto& [slot, played] : record_.results()) {
    if (!agent || std::ranges::count(played.seats, *agent, &Played::Seat::agent) > 0) {
      rows.push_back(json_text({{"id", slot.id()},
                                {"round", slot.round},
                                {"open", is_open(slot)},
                                {"seats", json_list(played.seats, seat)}}));
    }
  }
  OrderedJson json;
  if (agent) {
    const auto place =
        std::ranges::find(standings_.rows, *agent, &Standing::agent) - standings_.rows.begin();
    json = {{"agent", *agent},
            {"row",
             place < std::ssize(standings_.rows) ? Json(table_["standings"].at(place)) : Json()}};
  }
  json["agents"] = json_list(plan_.entrants, &Entrant::name);
  return with_json_text(json, "matches", '[' + join(rows, ",") + ']');
}

HttpResponse Site::replay(const Slot& slot, std::size_t from) const {
  const auto under_way = record_.results().contains(slot) ? std::map<Slot, fs::path>{} : running();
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
  // A match from before the game's files were changed is shown by the version that played it.
  const bool is_older = !search_.folder && context.value("/external/hash"_json_pointer, Json("")) !=
                                               plan_.match.game->hash();
  return HttpResponse::json(
      Timeline::of_log(*(is_older ? game_of_log(log) : plan_.match.game), log, shown_, from));
}

HttpResponse Site::api(std::string_view path, const HttpRequest& request) const {
  if (path == "standings" || path == "tournament") {
    return HttpResponse::json(path == "standings" ? json_text(table_) : overview());
  }
  if (path == "matches") {
    return HttpResponse::json(match_list(std::nullopt));
  }
  const std::string name(path.substr(path.find('/') + 1));
  if (const auto agent = parse_number<unsigned>(name);
      path.starts_with("agents/") && agent && *agent < plan_.entrants.size()) {
    return HttpResponse::json(match_list(static_cast<int>(*agent)));
  }
  const auto slot = path.starts_with("matches/") ? Slot::from_id(name) : std::nullopt;
  return slot ? replay(*slot, request.from()) : HttpResponse::not_found();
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
    paths.push_back(fmt::format("agents/{}.html", agent));
  }
  for (const auto& [slot, played] : record_.results()) {
    if (is_open(slot)) {
      paths.push_back(fmt::format("matches/{}.html", slot.id()));
    }
  }
  paths.emplace_back("index.html");
  return paths;
}

std::size_t Site::write_to(const fs::path& out) const {
  const std::vector<std::string> pages = paths();
  create_folders(out / "agents");
  create_folders(out / "matches");
  remove_stale_pages(out, pages);
  parallel_for(static_cast<int>(pages.size()), host_cores(), [&](int index) {
    const fs::path path = out / pages[index];
    write_all(create_file(path, /*overwrite=*/true), get({pages[index]}).body, path);
    if (index % 100 == 0) {
      report::status(fmt::format("{}/{} pages", index, pages.size()));
    }
  });
  report::status("");
  return pages.size();
}

}  // namespace agon::judge::web
