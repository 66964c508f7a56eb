#include "judge/log/reader.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/view/web/ladder_site.hpp"
#include "judge/view/web/page.hpp"

namespace agon::judge::web {
namespace {

using ladder::MatchId;

constexpr int kSetsOnPage = 25;

/// The matches of the latest finished sets: those of one version, or else of all.
OrderedJson ladder_matches(const LadderPages& pages, Database& database, int version,
                           std::int64_t before) {
  const ladder::SetRange sets = pages.standings->season;
  const std::string latest = version > 0
                                 ? "SELECT DISTINCT set_id FROM seats WHERE version = ?1 AND "
                                   "set_id < ?2 AND set_id >= ?4 ORDER BY set_id DESC LIMIT ?3"
                                 : "SELECT id FROM sets WHERE finished AND id < ?2 AND id >= ?4 "
                                   "AND ?1 = 0 ORDER BY id DESC LIMIT ?3";
  Statement rows = database.prepare(
      "SELECT sets.id, leg, sets.time, sets.state, challenger != '', version, name, team, rank, "
      "score, verdict, versions.state "
      "FROM sets CROSS JOIN seats ON set_id = sets.id CROSS JOIN versions ON versions.id = version "
      "WHERE sets.id IN (" +
          latest + ") ORDER BY sets.id DESC, leg, seat",
      {version, before > 0 ? std::min(before, sets.end) : sets.end, kSetsOnPage, sets.first});
  OrderedJson matches = OrderedJson::array();
  while (rows.step()) {
    const std::string id = MatchId{rows.wide(0), rows.integer(1)}.text();
    if (matches.empty() || matches.back()["id"] != id) {
      matches.push_back({{"id", id},
                         {"set", rows.wide(0)},
                         {"time", rows.wide(2)},
                         {"void", rows.text(3) == "void"},
                         {"struck", false},
                         {"rated", rows.integer(4) == 0},
                         {"open", pages.audience.sees_all_replays},
                         {"seats", OrderedJson::array()}});
    }
    OrderedJson& match = matches.back();
    match["open"] = match["open"] == true || rows.text(7) == pages.audience.team;
    match["struck"] = match["struck"] == true || rows.text(11) == "struck";
    match["seats"].push_back({{"version", rows.integer(5)},
                              {"name", rows.text(6)},
                              {"rank", rows.integer(8)},
                              {"score", json_number(rows.real(9))},
                              {"verdict", rows.text(10)}});
  }
  return matches;
}

/// A page of the matches of all versions; or, if `id` is not 0, of that version and with its
/// record.
OrderedJson list_json(const LadderPages& pages, int id, std::int64_t before) {
  Database database = pages.ladder->open();
  const OrderedJson matches = ladder_matches(pages, database, id, before);
  const bool has_more =
      pages.is_served && std::ssize(matches) == long{kSetsOnPage} * pages.ladder->set_size();
  OrderedJson json{{"matches", matches},
                   {"older", has_more ? matches.back()["set"] : OrderedJson()},
                   {"is_served", pages.is_served}};
  if (id == 0) {
    return json;
  }
  const ladder::LadderStandings& standings = *pages.standings;
  json.update(
      OrderedJson{{"id", id},
                  {"name", standings.versions[id].name},
                  {"row", row_json(*pages.ladder, standings, id)},
                  {"has_place", std::ranges::count(standings.order, id) > 0},
                  {"history", database.rows("SELECT games, time, elo, error FROM history WHERE "
                                            "season = ? AND version = ? ORDER BY games",
                                            {pages.ladder->season(), id})}});
  return json;
}

/// The leader's latest match that counts, if anyone may watch it; else null.
OrderedJson featured_match(const LadderPages& pages) {
  if (!pages.standings->order.empty() && pages.contest.is_object() &&
      pages.contest.value("public_replays", false)) {
    Database database = pages.ladder->open();
    for (const OrderedJson& match : ladder_matches(pages, database, pages.standings->order[0], 0)) {
      if (match["void"] == false && match["struck"] == false) {
        return match["id"];
      }
    }
  }
  return nullptr;
}

OrderedJson overview_json(const LadderPages& pages) {
  // The pages' table finds a row's page by its name's index in this list.
  std::vector<std::string> names(pages.standings->versions.size());
  for (const int version : pages.standings->order) {
    names[version] = row_name(*pages.ladder, pages.standings->versions[version]);
  }
  return {{"agents", names},
          {"table", standings_json(*pages.ladder, *pages.standings)},
          {"higher_is_better", pages.ladder->shown_game()->info().higher_is_better},
          {"summary", pages.ladder->shown_game()->info().summary},
          {"featured", featured_match(pages)}};
}

Resource ladder_refusal(const LadderPages& pages, int status, const std::string& text,
                        const std::string& path) {
  const auto root = path.ends_with(".html") ? std::optional(path_to_top(path)) : std::nullopt;
  return {refusal(status, text, root, pages.frame.json()).shared()};
}

/// `names` are the versions' present names, by seat, and `own` are the reader's seats.
HttpResponse ladder_replay(LadderPages pages, const MatchId& match, const std::string& path,
                           const std::vector<std::string>& names, const std::vector<int>& own) {
  const fs::path log = pages.ladder->log(match);
  const HeaderRecord header = LogReader(log).header();
  for (int seat = 0; seat < std::min(std::ssize(header.agents), std::ssize(names)); ++seat) {
    const std::string& logged = header.agents[seat].name;
    if (std::ranges::count(own, seat) > 0) {
      pages.audience.own_agents.push_back(logged);
    }
    if (logged != names[seat]) {
      pages.frame.names[logged] = names[seat];
    }
  }
  if (path.ends_with(".jsonl")) {
    const TemporaryFile copy;
    copy_for(pages.audience, log, copy.path());
    const std::string text = read_all(open_file(copy.path()), SIZE_MAX);
    // Only the first line and the last have names.
    const std::size_t second = text.find('\n');
    const std::size_t last = text.rfind('\n', text.size() - 2) + 1;
    return {200,
            pages.frame.renamed(text.substr(0, second)) + text.substr(second, last - second) +
                pages.frame.renamed(text.substr(last, text.size() - last - 1)) + '\n',
            "application/jsonl",
            {{"Content-Disposition", "attachment"}}};
  }
  const bool is_page = path.ends_with(".html");
  const std::string json = pages.frame.renamed(Timeline::of_log(
      *pages.ladder->games().of(header), log, {.audience = pages.audience, .packed = is_page}));
  const std::string renderer = is_page ? renderer_of(*pages.ladder->shown_game()) : "";
  return Page{"replay", json, "../", "", renderer, pages.frame.json()}.response(is_page);
}

/// A match as a page, as the JSON of that page, or as a log.
Resource find_ladder_match(const LadderPages& pages, const MatchId& match,
                           const std::string& path) {
  const OrderedJson seats = pages.ladder->open().rows(
      "SELECT name, team FROM seats JOIN versions ON id = version WHERE set_id = ? AND leg = ? "
      "ORDER BY seat",
      {match.set, match.leg});
  std::vector<std::string> names;
  std::vector<int> own;
  for (std::map<std::string, int> copies; const OrderedJson& seat : seats) {
    if (seat["team"] == pages.audience.team) {
      own.push_back(static_cast<int>(names.size()));
    }
    names.push_back(name_of_copy(seat["name"], ++copies[seat["name"]]));
  }
  if (seats.empty()) {
    return ladder_refusal(pages, 404, "There is no such match, or it is not finished.", path);
  }
  if (const ladder::SetRange sets = pages.standings->season;
      match.set < sets.first || match.set >= sets.end) {
    const std::int64_t season = pages.ladder->open().number(
        "SELECT max(season) FROM editions WHERE first_set <= ?", {match.set});
    const std::string target =
        fmt::format("{}{}seasons/{}/{}", path_to_top(path), pages.frame.up, season, path);
    return {HttpResponse::redirect(target).shared()};
  }
  if (own.empty() && !pages.audience.sees_all_replays) {
    return ladder_refusal(pages, 403, "Only the teams that played may see this match.", path);
  }
  return replay_resource(match.text(),
                         json_text({path, own, names, pages.audience.sees_all_agents,
                                    pages.audience.sees_hidden_options, pages.frame.json()}),
                         path.ends_with(".html") ? std::optional("../") : std::nullopt,
                         [=] { return ladder_replay(pages, match, path, names, own); });
}

const char* kind_of_page(const LadderPages& pages, const std::string& path) {
  if (path.starts_with("agents/")) {
    return "version";
  }
  if (path == "matches.html") {
    return "latest";
  }
  // A league and an old season have no front page.
  if (pages.contest.is_null() || !pages.frame.up.empty() || path == "standings.html") {
    return "ladder";
  }
  return path == "events.html" ? "events" : "front";
}

}  // namespace

Resource LadderPages::find(const std::string& path, std::int64_t before) const {
  if (auto asset = find_asset(path, [game = ladder->shown_game()] { return renderer_of(*game); })) {
    asset->replay_key = path;
    return *asset;
  }
  if (path == "api/standings") {
    const auto make = [*this] {
      return HttpResponse::json(json_text(standings_json(*ladder, *standings)));
    };
    return {.make = make, .is_same_for_all = true};
  }
  // A page is the API's answer of the same name, in a shell.
  const bool is_api = path.starts_with("api/");
  const bool is_top = path.empty() || path == "index.html";
  const fs::path file = is_top || path == "standings.html" || path == "events.html"
                            ? "ladder.html"
                            : path.substr(is_api ? 4 : 0);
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
    return ladder_refusal(*this, 404, "There is no page at this address.", path);
  }
  const auto make = [=, *this] {
    OrderedJson json = name == "ladder" ? overview_json(*this)
                                        : list_json(*this, static_cast<int>(version), before);
    json["contest"] = contest;
    const std::string source =
        fmt::format("api/{}{}", name, before > 0 ? fmt::format("?before={}", before) : "");
    return Page{kind_of_page(*this, path),
                json_text(json),
                version > 0 ? "../" : "",
                is_served ? source : "",
                "",
                frame.json()}
        .response(is_page);
  };
  return {.make = make, .is_same_for_all = name == "ladder"};
}

WrittenSite LadderPages::write_to(const fs::path& out) const {
  std::set<std::string> found{"agon.js", "agon.css", "game.js", "index.html", "matches.html"};
  if (!contest.is_null()) {
    found.insert({"standings.html", "events.html"});
  }
  Database database = ladder->open();
  for (int version = 0; version < std::ssize(standings->versions); ++version) {
    if (version > 0) {  // 0 stands for all versions.
      found.insert(fmt::format("agents/{}.html", version));
    }
    for (const OrderedJson& match : ladder_matches(*this, database, version, 0)) {
      if (match["open"] == true) {
        found.insert(fmt::format("matches/{}.html", match["id"].get<std::string>()));
      }
    }
  }
  return write_pages(
      {found.begin(), found.end()}, [this](const std::string& path) { return find(path); }, out);
}

void LiveLadderSite::answer(const std::string& path, const HttpRequest& request,
                            const HttpReply& reply, const Audience& audience,
                            const OrderedJson& contest, const ContestFrame& frame) {
  const LadderPages pages{ladder_, standings_->now(), audience, contest, frame, /*is_served=*/true};
  const auto before = static_cast<std::int64_t>(request.number("before").value_or(0));
  Resource found = pages.find(path, before);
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
