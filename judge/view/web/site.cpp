#include "judge/event/ladder/ladder.hpp"
#include "judge/game/replay.hpp"
#include "judge/platform/places.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/web/page.hpp"
#include "judge/view/web/site.hpp"

#include <agon/learn/parallel.hpp>

#include <set>

namespace agon::judge::web {
namespace {

/// The error's message may quote private output, so the public gets only its kind.
std::string public_reason(const std::exception& error) {
  if (dynamic_cast<const TooLongForPage*>(&error) != nullptr) {
    return "is too long for a page";
  }
  if (dynamic_cast<const LogMismatch*>(&error) != nullptr) {
    return "is not the game that the rules give for its moves";
  }
  return dynamic_cast<const GameError*>(&error) != nullptr ? "made the game's referee fail"
                                                           : "is damaged";
}

}  // namespace

void remove_pages(const fs::path& out) {
  for (const char* file :
       {"index.html", "matches.html", "projector.html", "agon.js", "agon.css", "game.js"}) {
    fs::remove(out / file);
  }
  std::error_code none;
  for (const char* folder : {"agents", "matches"}) {
    for (const fs::path& page : fs::directory_iterator(out / folder, none)) {
      const std::string stem = page.stem();
      if (page.extension() == ".html" &&
          (parse_number<int>(stem) || Slot::from_id(stem) || ladder::MatchId::parse(stem))) {
        fs::remove(page);
      }
    }
  }
  for (const fs::path& stage : fs::directory_iterator(out / "stages", none)) {
    if (parse_number<int>(stage.filename().string()) &&
        fs::is_directory(fs::symlink_status(stage))) {
      remove_pages(stage);
    }
  }
  if (fs::is_directory(fs::symlink_status(out / "finals"))) {
    remove_pages(out / "finals");
  }
}

Resource ready_resource(HttpResponse response) {
  return {std::make_shared<const HttpResponse>(std::move(response))};
}

std::string path_to_top(std::string_view path) {
  return join(std::vector<std::string>(std::ranges::count(path, '/'), "../"), "");
}

HttpResponse refusal_page(int status, const std::string& text, const std::string& root) {
  return {status, Page{"problem", json_text({{"text", text}}), root}.html(), "text/html"};
}

Site::Site(EventViews views, SiteOptions options)
    : views_(std::move(views)), options_(std::move(options)) {
  for (const auto& view : views_.stages) {
    running_.push_back(options_.is_served ? view->find_running() : RunningLogs());
    if (options_.shown.review) {
      require_review(*view->plan().match.game);
    }
  }
}

Site::Place Site::place_of(const std::string& path) const {
  Place place{.name = path};
  std::size_t stage = views_.stages.size();
  const std::vector<std::string_view> parts = split(path, '/');
  const bool names_stage = views_.has_stages && parts.size() > 2 && parts[0] == "stages";
  if (names_stage) {
    stage = parse_number<std::size_t>(parts[1]).value_or(0);
    place.name = path.substr(parts[0].size() + parts[1].size() + 2);
  }
  if (stage < 1 || stage > views_.stages.size()) {
    return place;
  }
  place.view = views_.stages[stage - 1].get();
  place.running = &running_[stage - 1];
  place.root = path_to_top(place.name);
  if (views_.has_stages && !names_stage) {
    place.root += fmt::format("stages/{}/", stage);
  }

  place.is_page = place.name.empty() || place.name.ends_with(".html");
  if (place.name.empty() || place.name == "index.html") {
    place.name = "api/tournament";
  } else if (place.is_page) {
    place.name = "api/" + fs::path(place.name).replace_extension().string();
  }
  if (constexpr std::string_view kMatches = "api/matches/"; place.name.starts_with(kMatches)) {
    place.match = Slot::from_id(place.name.substr(kMatches.size()));
  }
  return place;
}

fs::path Site::Place::log() const {
  const auto part = running->find(match.value());
  return part != running->end() && fs::exists(part->second) ? part->second
                                                            : view->folder().log(match.value());
}

HttpResponse Site::Place::refusal(int status, const std::string& text) const {
  return is_page ? refusal_page(status, text, root) : HttpResponse{status, text};
}

HttpResponse Site::problem_page(int status, const std::string& text,
                                const std::string& path) const {
  // The address of a stage that does not exist is taken as one at the top, of the same depth.
  const Place place = place_of(place_of(path).view != nullptr ? path : '-' + path);
  return refusal_page(status, text, place.root);
}

Resource Site::find(const std::string& path, std::size_t from, bool is_organiser) const {
  const Place place = place_of(path);
  const auto file = [](std::string_view text, const char* type) {
    return Resource{.make = [=] { return HttpResponse{200, std::string(text), type}; }};
  };
  if (place.view == nullptr) {
    return ready_resource(HttpResponse::not_found());
  }
  if (place.name == "agon.css") {
    return file(style_sheet(), "text/css");
  }
  if (place.name == "agon.js" || (place.name == "game.js" && !place.view->renderer().empty())) {
    return file(place.name == "agon.js" ? script() : place.view->renderer(), "text/javascript");
  }
  if (place.name == "api/standings" && !place.is_page) {
    return {place.view->standings()};
  }
  return place.match ? find_replay(place, place.is_page ? 0 : from, is_organiser)
                     : find_list(place, is_organiser);
}

Resource Site::find_list(const Place& place, bool is_organiser) const {
  constexpr std::string_view kAgents = "api/agents/";
  const EventView& view = *place.view;
  const int agent = place.name.starts_with(kAgents)
                        ? parse_number<int>(place.name.substr(kAgents.size())).value_or(-1)
                        : -1;
  const auto list = [&](const char* kind, const auto& json) {
    return Resource{.make = [=, source = options_.is_served ? place.name : ""] {
      return place.is_page ? HttpResponse::html(Page{kind, json(), place.root, source}.html())
                           : HttpResponse::json(json());
    }};
  };
  const RunningLogs& running = *place.running;
  if (place.name == "api/tournament") {
    return list("standings", [&, is_organiser] { return view.overview(running, is_organiser); });
  }
  if (place.name == "api/projector") {
    return list("projector", [&, is_organiser] { return view.projector(running, is_organiser); });
  }
  if (place.name == "api/matches") {
    return list("matches", [&, is_organiser] { return view.match_list({}, is_organiser); });
  }
  if (agent >= 0 && agent < std::ssize(view.plan().entrants)) {
    return list("agent", [&, agent, is_organiser] { return view.match_list(agent, is_organiser); });
  }
  return ready_resource(HttpResponse::not_found());
}

Resource Site::find_replay(const Place& place, std::size_t from, bool is_organiser) const {
  const Slot slot = place.match.value();
  const fs::path log = place.log();
  const std::optional<FileStatus> file = file_status(log);
  if (!file || !fs::is_regular_file(fs::symlink_status(log)) || !place.view->is_paired(slot)) {
    return ready_resource(place.refusal(
        404, "This match is not being played, and has no result. It may have been stopped."));
  }
  if (!is_organiser && !place.view->is_open(slot)) {
    return ready_resource(place.refusal(
        403, "This replay is withheld until every match on its seed has been played."));
  }
  return {.make =
              [this, place, from] {
                std::optional<FailedReplay> failed;
                return replay(place, from, failed);
              },
          .replay_key = fmt::format("{} {} {} {} {} {} {}", log.string(), file->inode, file->size,
                                    file->changed_ns, place.view->plan().match.game->hash(),
                                    place.is_page ? place.root : "", from)};
}

HttpResponse Site::replay(const Place& place, std::size_t from,
                          std::optional<FailedReplay>& failed) const {
  const tournament::Plan& plan = place.view->plan();
  const Slot slot = place.match.value();
  const fs::path log = place.log();
  const auto fail = [&](const std::exception& error) {
    failed = {slot.id(), error.what(), dynamic_cast<const LogMismatch*>(&error) != nullptr};
    (failed->is_mismatch ? report::error : report::warning)(
        fmt::format("match {} has no replay: {}", slot.id(), error.what()));
    return place.refusal(500, fmt::format("The log {}.jsonl {}. The judge's own output says more.",
                                          slot.id(), public_reason(error)));
  };
  try {
    const Json context = LogReader(log).header().context;
    if (context.value("/tournament/id"_json_pointer, Json()) != plan.id) {
      return place.refusal(404, "This log belongs to another tournament.");
    }
    // A match from before the game's files were changed is shown by the version that played it.
    const bool is_older =
        !options_.search.folder &&
        context.value("/external/hash"_json_pointer, Json("")) != plan.match.game->hash();
    const GamePtr game = is_older ? game_of_log(log) : plan.match.game;
    TimelineOptions shown = options_.shown;
    shown.live = log != place.view->folder().log(slot);
    shown.packed = place.is_page && !shown.live;
    std::string json = Timeline::of_log(*game, log, shown, from);
    return place.is_page
               ? HttpResponse::html(Page{"replay", json, place.root, shown.live ? place.name : "",
                                         place.view->renderer()}
                                        .html())
               : HttpResponse::json(std::move(json));
  } catch (const InputError& error) {
    return fail(error);
  } catch (const GameError& error) {
    return fail(error);
  }
}

std::vector<std::string> Site::paths() const {
  std::vector<std::string> paths;
  for (int stage = 0; const auto& view : views_.stages) {
    const std::string top = views_.has_stages ? fmt::format("stages/{}/", ++stage) : "";
    for (const char* file : {"agon.js", "agon.css", "matches.html", "projector.html"}) {
      paths.push_back(top + file);
    }
    if (!view->renderer().empty()) {
      paths.push_back(top + "game.js");
    }
    for (std::size_t agent = 0; agent < view->plan().entrants.size(); ++agent) {
      paths.push_back(fmt::format("{}agents/{}.html", top, agent));
    }
    for (const auto& [slot, played] : view->results()) {
      if (view->is_open(slot)) {
        paths.push_back(fmt::format("{}matches/{}.html", top, slot.id()));
      }
    }
    paths.push_back(top + "index.html");
  }
  if (views_.has_stages) {
    paths.insert(paths.end(), {"matches.html", "projector.html", "index.html"});
  }
  return paths;
}

WrittenSite Site::write_to(const fs::path& out) const {
  const std::vector<std::string> pages = paths();
  std::vector<std::optional<FailedReplay>> failed(pages.size());
  remove_pages(out);
  parallel_for(static_cast<int>(pages.size()), host_cores(), [&](int index) {
    const Place place = place_of(pages[index]);
    const HttpResponse page = place.match ? replay(place, 0, failed[index])
                                          : find(pages[index], 0, /*is_organiser=*/false).make();
    const fs::path path = out / pages[index];
    write_all(create_file(path, /*overwrite=*/true), page.body, path);
    if (index % 100 == 0) {
      report::status(fmt::format("{}/{} pages", index, pages.size()));
    }
  });
  report::status("");
  WrittenSite written{pages.size()};
  for (const auto& page : failed) {
    if (page) {
      written.failed.push_back(*page);
    }
  }
  return written;
}

}  // namespace agon::judge::web
