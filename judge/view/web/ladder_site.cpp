#include "judge/log/reader.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/view/web/ladder_site.hpp"
#include "judge/view/web/page.hpp"

namespace agon::judge::web {
namespace {

using ladder::MatchId;

constexpr int kSetsOnPage = 25;
constexpr std::size_t kLadderCacheBytes = std::size_t{8} << 20U;

/// The matches of the latest finished sets: those of one version, or else of all.
OrderedJson ladder_matches(const LadderPages& pages, int version, std::int64_t before) {
  Database database = pages.ladder->open();
  const std::string latest =
      version > 0
          ? "SELECT DISTINCT set_id FROM seats WHERE version = ?1 AND set_id < ?2 ORDER BY set_id "
            "DESC LIMIT ?3"
          : "SELECT id FROM sets WHERE finished AND id < ?2 AND ?1 = 0 ORDER BY id DESC LIMIT ?3";
  Statement rows = database.prepare(
      "SELECT sets.id, leg, sets.time, sets.state, challenger != '', version, name, team, rank, "
      "score, verdict "
      "FROM sets CROSS JOIN seats ON set_id = sets.id CROSS JOIN versions ON versions.id = version "
      "WHERE sets.id IN (" +
          latest + ") ORDER BY sets.id DESC, leg, seat",
      {version, before > 0 ? before : INT64_MAX, kSetsOnPage});
  OrderedJson matches = OrderedJson::array();
  while (rows.step()) {
    const std::string id = MatchId{rows.wide(0), rows.integer(1)}.text();
    if (matches.empty() || matches.back()["id"] != id) {
      matches.push_back({{"id", id},
                         {"set", rows.wide(0)},
                         {"time", rows.wide(2)},
                         {"void", rows.text(3) == "void"},
                         {"rated", rows.integer(4) == 0},
                         {"open", pages.audience.sees_all_replays},
                         {"seats", OrderedJson::array()}});
    }
    OrderedJson& match = matches.back();
    match["open"] = match["open"] == true || rows.text(7) == pages.audience.team;
    match["seats"].push_back({{"version", rows.integer(5)},
                              {"name", rows.text(6)},
                              {"rank", rows.integer(8)},
                              {"score", json_number(rows.real(9))},
                              {"verdict", rows.text(10)}});
  }
  return matches;
}

OrderedJson match_list_json(const LadderPages& pages, int version, std::int64_t before) {
  const OrderedJson matches = ladder_matches(pages, version, before);
  const bool has_more =
      pages.is_served && std::ssize(matches) == long{kSetsOnPage} * pages.ladder->set_size();
  return {{"matches", matches},
          {"older", has_more ? matches.back()["set"] : OrderedJson()},
          {"is_served", pages.is_served}};
}

OrderedJson version_json(const LadderPages& pages, int id, std::int64_t before) {
  const ladder::LadderStandings& standings = *pages.standings;
  const ladder::Version& version = standings.versions[id];
  OrderedJson json = match_list_json(pages, id, before);
  json.update(OrderedJson{
      {"id", id},
      {"name", version.name},
      {"row", row_json(*pages.ladder, standings, id)},
      {"has_place", std::ranges::count(standings.order, id) > 0},
      {"history",
       pages.ladder->open().rows(
           "SELECT games, time, elo, error FROM history WHERE version = ? ORDER BY games", {id})}});
  return json;
}

OrderedJson overview_json(const LadderPages& pages) {
  // The pages' table finds a row's page by its name's place in this list.
  std::vector<std::string> names(pages.standings->versions.size());
  for (const int version : pages.standings->order) {
    names[version] = row_name(*pages.ladder, pages.standings->versions[version]);
  }
  return {{"agents", names},
          {"table", standings_json(*pages.ladder, *pages.standings)},
          {"higher_is_better", pages.ladder->shown_game()->info().higher_is_better}};
}

Resource ladder_refusal(int status, const std::string& text, const std::string& path) {
  return ready_resource(path.ends_with(".html") ? refusal_page(status, text, path_to_top(path))
                                                : HttpResponse{status, text});
}

/// A match as a page, as the JSON of that page, or as a log.
Resource find_ladder_match(const LadderPages& pages, const MatchId& match,
                           const std::string& path) {
  const OrderedJson seats = pages.ladder->open().rows(
      "SELECT name, team FROM seats JOIN versions ON id = version WHERE set_id = ? AND leg = ?",
      {match.set, match.leg});
  Audience audience = pages.audience;
  for (std::map<std::string, int> copies; const OrderedJson& seat : seats) {
    if (const std::string name = seat["name"]; seat["team"] == pages.audience.team) {
      audience.own_agents.push_back(name_of_copy(name, ++copies[name]));
    }
  }
  if (seats.empty()) {
    return ladder_refusal(404, "There is no such match, or it is not finished.", path);
  }
  if (audience.own_agents.empty() && !pages.audience.sees_all_replays) {
    return ladder_refusal(403, "Only the teams that played may see this match.", path);
  }
  const auto make = [ladder = pages.ladder, log = pages.ladder->log(match), path, audience] {
    if (path.ends_with(".jsonl")) {
      const TemporaryFile copy;
      copy_for(audience, log, copy.path());
      return HttpResponse{200,
                          read_all(open_file(copy.path()), SIZE_MAX),
                          "application/jsonl",
                          {{"Content-Disposition", "attachment"}}};
    }
    const bool is_page = path.ends_with(".html");
    std::string json = Timeline::of_log(*ladder->games().of(LogReader(log).header()), log,
                                        {.audience = audience, .packed = is_page});
    return is_page ? HttpResponse::html(
                         Page{"replay", json, "../", "", renderer_of(*ladder->shown_game())}.html())
                   : HttpResponse::json(std::move(json));
  };
  return replay_resource(match.text(),
                         json_text({path, audience.own_agents, audience.sees_all_agents,
                                    audience.sees_hidden_options}),
                         path.ends_with(".html") ? std::optional("../") : std::nullopt, make);
}

}  // namespace

Resource LadderPages::find(const std::string& path, std::int64_t before) const {
  if (auto asset = find_asset(path, [game = ladder->shown_game()] { return renderer_of(*game); })) {
    asset->replay_key = path;
    return *asset;
  }
  if (path == "api/standings") {
    return {
        .make =
            [*this] { return HttpResponse::json(json_text(standings_json(*ladder, *standings))); },
        .is_same_for_all = true};
  }
  // A page is the API's answer of the same name, in a shell.
  const bool is_api = path.starts_with("api/");
  const fs::path file =
      path.empty() || path == "index.html" ? "ladder.html" : path.substr(is_api ? 4 : 0);
  const bool is_page = !is_api && file.extension() == ".html";
  const std::string name = is_api ? file : fs::path(file).replace_extension();
  if (const auto match = MatchId::parse(name.substr(name.find('/') + 1));
      match &&
      (name.starts_with("matches/") && (is_api || is_page || file.extension() == ".jsonl"))) {
    return find_ladder_match(*this, *match, path);
  }
  const unsigned version =
      name.starts_with("agents/") ? parse_number<unsigned>(name.substr(7)).value_or(0) : 0;
  if ((!is_api && !is_page) || (name != "ladder" && name != "matches" &&
                                (version == 0 || version >= standings->versions.size()))) {
    return ladder_refusal(404, "There is no page at this address.", path);
  }
  return {.make =
              [=, *this] {
                OrderedJson json;
                if (name == "ladder") {
                  json = overview_json(*this);
                } else {
                  json = version > 0 ? version_json(*this, static_cast<int>(version), before)
                                     : match_list_json(*this, 0, before);
                }
                json["contest"] = contest;
                if (!is_page) {
                  return HttpResponse::json(json_text(json));
                }
                const std::string source = fmt::format(
                    "api/{}{}", name, before > 0 ? fmt::format("?before={}", before) : "");
                const char* list = name == "ladder" ? "ladder" : "latest";
                return HttpResponse::html(Page{version > 0 ? "version" : list, json_text(json),
                                               version > 0 ? "../" : "", is_served ? source : ""}
                                              .html());
              },
          .is_same_for_all = name == "ladder"};
}

WrittenSite LadderPages::write_to(const fs::path& out) const {
  std::set<std::string> found{"agon.js", "agon.css", "game.js", "index.html", "matches.html"};
  const auto add_matches = [&](int version) {
    for (const OrderedJson& match : ladder_matches(*this, version, 0)) {
      if (match["open"] == true) {
        found.insert(fmt::format("matches/{}.html", match["id"].get<std::string>()));
      }
    }
  };
  add_matches(0);
  for (int version = 1; version < std::ssize(standings->versions); ++version) {
    found.insert(fmt::format("agents/{}.html", version));
    add_matches(version);
  }
  return write_pages(
      {found.begin(), found.end()}, [this](const std::string& path) { return find(path); }, out);
}

LiveLadderSite::LiveLadderSite(const ladder::Ladder& ladder, const ladder::LiveStandings& standings)
    : ladder_(&ladder),
      standings_(&standings),
      standings_cache_(kLadderCacheBytes / 4, 2),
      lists_(kLadderCacheBytes, 2),
      replays_(2 * kLadderCacheBytes, host_cores() + 1) {}

void LiveLadderSite::answer(const HttpRequest& request, const HttpReply& reply,
                            const Audience& audience, const OrderedJson& contest) {
  const LadderPages pages{ladder_, standings_->now(), audience, contest, /*is_served=*/true};
  const auto before = static_cast<std::int64_t>(request.number("before").value_or(0));
  Resource found = pages.find(request.path, before);
  if (found.ready) {
    reply(found.ready);
  } else if (!found.replay_key.empty()) {
    replays_.get(found.replay_key, std::move(found.make), reply);
  } else if (found.is_same_for_all) {
    standings_cache_.get(json_text({request.path, pages.standings->edition, contest}),
                         std::move(found.make), reply);
  } else {
    lists_.get(
        json_text({request.path, pages.standings->edition, contest, before,
                   audience.sees_all_replays, audience.sees_all_replays ? "" : audience.team}),
        std::move(found.make), reply);
  }
}

}  // namespace agon::judge::web
