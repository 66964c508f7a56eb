#include "judge/event/ladder/ladder.hpp"
#include "judge/game/replay.hpp"
#include "judge/platform/gzip.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/web/page.hpp"
#include "judge/view/web/site.hpp"

#include <agon/threads/parallel.hpp>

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

void remove_pages(const fs::path& out) {
  for (const char* file : {"index.html", "standings.html", "events.html", "matches.html",
                           "projector.html", "agon.js", "agon.css", "game.js"}) {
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
  for (const std::string_view parts : {"stages", "seasons", "events"}) {
    for (const fs::path& part : fs::directory_iterator(out / parts, none)) {
      if ((parts == "events" || parse_number<int>(part.filename().string())) &&
          fs::is_directory(fs::symlink_status(part))) {
        remove_pages(part);
      }
    }
  }
  if (fs::is_directory(fs::symlink_status(out / "finals"))) {
    remove_pages(out / "finals");
  }
}

}  // namespace

WrittenSite write_pages(const std::vector<std::string>& paths,
                        const std::function<Resource(const std::string&)>& find,
                        const fs::path& out) {
  std::vector<std::optional<FailedReplay>> failed(paths.size());
  remove_pages(out);
  parallel_for(static_cast<int>(paths.size()), host_cores(), [&](int index) {
    const Resource page = find(paths[index]);
    const fs::path path = out / paths[index];
    write_all(create_file(path, /*overwrite=*/true),
              page.ready ? page.ready->body : page.make().body, path);
    failed[index] = page.failure ? *page.failure : std::nullopt;
    if (index % 100 == 0) {
      report::status(fmt::format("{}/{} pages", index, paths.size()));
    }
  });
  report::status("");
  WrittenSite written{paths.size()};
  for (const auto& page : failed) {
    if (page) {
      written.failed.push_back(*page);
    }
  }
  return written;
}

Resource replay_resource(std::string match, std::string key, std::optional<std::string> root,
                         std::function<HttpResponse()> make) {
  const auto failure = std::make_shared<std::optional<FailedReplay>>();
  const auto fail = [failure, match = std::move(match),
                     root = std::move(root)](const std::exception& error) {
    const bool is_mismatch = dynamic_cast<const LogMismatch*>(&error) != nullptr;
    *failure = {match, error.what(), is_mismatch};
    (is_mismatch ? report::error
                 : report::warning)(fmt::format("match {} has no replay: {}", match, error.what()));
    const std::string text = fmt::format("The log {}.jsonl {}. The judge's own output says more.",
                                         match, public_reason(error));
    return refusal(500, text, root);
  };
  const auto guarded = [fail, make = std::move(make)] {
    try {
      return make();
    } catch (const InputError& error) {
      return fail(error);
    } catch (const GameError& error) {
      return fail(error);
    }
  };
  return {.make = guarded, .replay_key = std::move(key), .failure = failure};
}

std::optional<Resource> find_asset(const std::string& name, std::function<std::string()> renderer) {
  if (name == "agon.css") {
    return Resource{.make = [] { return HttpResponse{200, kAgonStyle, "text/css"}; }};
  }
  if (name != "agon.js" && name != "game.js" && name != "markdown.js") {
    return std::nullopt;
  }
  return Resource{.make = [name, renderer = std::move(renderer)] {
    const char* own = name == "agon.js" ? kAgonScript : kAgonMarkdown;
    return HttpResponse{200, name == "game.js" ? renderer() : std::string(own), "text/javascript"};
  }};
}

std::string path_to_top(std::string_view path) {
  return join(std::vector<std::string>(std::ranges::count(path, '/'), "../"), "");
}

HttpResponse refusal(int status, const std::string& text, const std::optional<std::string>& root,
                     const OrderedJson& frame) {
  if (!root) {
    return {status, text};
  }
  const std::string data = json_text({{"text", text}, {"status", status}});
  return {status, Page{"problem", data, root, "", "", frame}.html(), "text/html"};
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

Site::Address Site::parse_address(const std::string& path) const {
  ContestFrame frame = options_.frame;
  frame.up += views_.has_stages ? "../../" : "";
  Address address{.name = path, .frame = frame.json()};
  // A later stage names those who went through, so the projector begins with the first.
  std::size_t stage = path == "projector.html" ? 1 : views_.stages.size();
  const std::vector<std::string_view> parts = split(path, '/');
  const bool names_stage = views_.has_stages && parts.size() > 2 && parts[0] == "stages";
  if (names_stage) {
    stage = parse_number<std::size_t>(parts[1]).value_or(0);
    address.name = path.substr(parts[0].size() + parts[1].size() + 2);
  }
  if (stage < 1 || stage > views_.stages.size()) {
    return address;
  }
  address.view = views_.stages[stage - 1].get();
  address.running = &running_[stage - 1];
  address.root = path_to_top(address.name);
  if (views_.has_stages && !names_stage) {
    address.root += fmt::format("stages/{}/", stage);
  }

  address.is_page = address.name.empty() || address.name.ends_with(".html");
  if (address.name.empty() || address.name == "index.html") {
    address.name = "api/tournament";
  } else if (address.is_page) {
    address.name = "api/" + fs::path(address.name).replace_extension().string();
  }
  if (constexpr std::string_view kMatches = "api/matches/"; address.name.starts_with(kMatches)) {
    address.match = Slot::from_id(address.name.substr(kMatches.size()));
  }
  return address;
}

fs::path Site::Address::log() const {
  const auto part = running->find(match.value());
  return part != running->end() && fs::exists(part->second) ? part->second
                                                            : view->log_of(match.value());
}

std::optional<std::string> Site::Address::root_if_page() const {
  return is_page ? std::optional(root) : std::nullopt;
}

HttpResponse Site::problem_page(int status, const std::string& text,
                                const std::string& path) const {
  // The address of a stage that does not exist is taken as one at the top, of the same depth.
  const Address address = parse_address(parse_address(path).view != nullptr ? path : '-' + path);
  return refusal(status, text, address.root, address.frame);
}

Resource Site::find(const std::string& path, std::size_t from, bool is_organiser) const {
  const Address address = parse_address(path);

  if (address.view == nullptr) {
    return {HttpResponse::not_found().shared()};
  }
  if (const auto asset =
          find_asset(address.name, [view = address.view] { return view->renderer(); })) {
    return *asset;
  }
  if (address.name == "api/standings" && !address.is_page) {
    const SharedResponse& ready = address.view->standings();
    return {options_.frame.names.empty()
                ? ready
                : HttpResponse::json(options_.frame.renamed(gunzip(ready->body))).shared()};
  }
  return address.match ? find_replay(address, address.is_page ? 0 : from, is_organiser)
                       : find_list(address, is_organiser);
}

Resource Site::find_list(const Address& address, bool is_organiser) const {
  constexpr std::string_view kAgents = "api/agents/";
  const EventView& view = *address.view;
  const int agent = address.name.starts_with(kAgents)
                        ? parse_number<int>(address.name.substr(kAgents.size())).value_or(-1)
                        : -1;
  const auto list = [&](const char* kind, const auto& json) {
    return Resource{.make = [=, this, source = options_.is_served ? address.name : ""] {
      const std::string data = options_.frame.renamed(json());
      return Page{kind, data, address.root, source, "", address.frame}.response(address.is_page);
    }};
  };
  const RunningLogs& running = *address.running;
  if (address.name == "api/tournament") {
    return list("standings", [&, is_organiser] { return view.overview(running, is_organiser); });
  }
  if (address.name == "api/projector") {
    return list("projector", [&, is_organiser] { return view.projector(running, is_organiser); });
  }
  if (address.name == "api/matches") {
    return list("matches", [&, is_organiser] { return view.match_list({}, is_organiser); });
  }
  if (agent >= 0 && agent < std::ssize(view.plan().entrants)) {
    return list("agent", [&, agent, is_organiser] { return view.match_list(agent, is_organiser); });
  }
  return {HttpResponse::not_found().shared()};
}

Resource Site::find_replay(const Address& address, std::size_t from, bool is_organiser) const {
  const Slot slot = address.match.value();
  const fs::path log = address.log();
  const std::optional<FileStatus> file = file_status(log);
  const auto refuse = [&](int status, const char* text) {
    return Resource{refusal(status, text, address.root_if_page(), address.frame).shared()};
  };
  if (!file || !fs::is_regular_file(fs::symlink_status(log)) || !address.view->is_paired(slot)) {
    return refuse(404,
                  "This match is not being played, and has no result. It may have been stopped.");
  }
  if (!is_organiser && !address.view->is_open(slot)) {
    return refuse(403,
                  address.view->plan().match.has_secret_maps()
                      ? "This replay is withheld until the organiser reveals the maps."
                      : "This replay is withheld until every match on its seed has been played.");
  }
  const std::string key =
      fmt::format("{} {} {} {} {} {} {} {}", log.string(), address.view->is_void(slot), file->inode,
                  file->size, file->changed_ns, address.view->plan().match.game->hash(),
                  address.is_page ? address.root : "", from);
  return replay_resource(slot.id(), key, address.root_if_page(),
                         [this, address, from] { return replay(address, from); });
}

HttpResponse Site::replay(const Address& address, std::size_t from) const {
  const tournament::TournamentPlan& plan = address.view->plan();
  const Slot slot = address.match.value();
  const fs::path log = address.log();

  const Json context = LogReader(log).header().context;
  if (context.value("/tournament/id"_json_pointer, Json("")) != plan.id) {
    return refusal(404, "This log belongs to another tournament.", address.root_if_page(),
                   address.frame);
  }
  // A match from before the game's files were changed is shown by the version that played it.
  const bool is_older =
      !options_.search.folder &&
      context.value("/external/hash"_json_pointer, Json("")) != plan.match.game->hash();
  const GamePtr game = is_older ? game_of_log(log) : plan.match.game;
  TimelineOptions shown = options_.shown;
  shown.live = log != address.view->log_of(slot);
  shown.is_void = address.view->is_void(slot);
  shown.packed = address.is_page && !shown.live;
  const std::string json = options_.frame.renamed(Timeline::of_log(*game, log, shown, from));
  const std::string source = shown.live ? address.name : "";
  return Page{"replay", json, address.root, source, address.view->renderer(), address.frame}
      .response(address.is_page);
}

WrittenSite Site::write_to(const fs::path& out) const {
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
  return write_pages(
      paths, [this](const std::string& path) { return find(path, 0, /*is_organiser=*/false); },
      out);
}

}  // namespace agon::judge::web
