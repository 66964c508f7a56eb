#include "judge/contest/archive.hpp"
#include "judge/contest/banner.hpp"
#include "judge/view/web/ladder_site.hpp"

namespace agon::judge::contest {
namespace {

/// `audience`, with the replays that the contest shows to visitors.
Audience as_visitor(const Ladder& ladder, Audience audience) {
  Database database = ladder.open();
  audience.sees_all_replays = !ladder.has_teams() || read_settings(database).public_replays;
  return audience;
}

/// What a page shows of the contest, and its frame. A league has neither.
std::pair<OrderedJson, web::ContestFrame> surroundings_of(const Ladder& ladder,
                                                          const std::string& up) {
  if (!ladder.has_teams()) {
    return {};
  }
  Database database = open_contest(ladder.folder()).open();
  return {banner_of(ladder, database), {read_settings(database).title, /*is_live=*/false, up}};
}

web::WrittenSite write_season(const Ladder& ladder, const fs::path& out, const Audience& audience,
                              const std::string& up) {
  const auto [banner, frame] = surroundings_of(ladder, up);
  return web::LadderPages{&ladder,
                          std::make_shared<const ladder::LadderStandings>(standings_of(ladder)),
                          as_visitor(ladder, audience), banner, frame}
      .write_to(out);
}

}  // namespace

web::WrittenSite write_ladder_site(const Ladder& ladder, const fs::path& out,
                                   const Audience& audience) {
  web::WrittenSite written = write_season(ladder, out, audience, "");
  if (!ladder.has_teams()) {
    return written;
  }
  const auto add = [&](const web::WrittenSite& part) {
    written.files += part.files;
    std::ranges::copy(part.failed, std::back_inserter(written.failed));
  };
  Database database = ladder.open();
  for (int season = 1; season < ladder.season(); ++season) {
    add(write_season(Ladder(ladder.folder(), ladder::last_edition_of(database, season)),
                     out / "seasons" / std::to_string(season), audience, "../../"));
  }
  for (const Event& event : read_events(database)) {
    if (event.is_revealed && event.has_begun(ladder)) {
      const bool is_finals = event.name == kFinals;
      web::SiteOptions options =
          site_options_of(database, event, /*is_live=*/false, is_finals ? "../" : "../../");
      options.shown.audience = audience;
      add(web::Site(
              web::EventReader(ladder.folder() / event.folder, {}, /*shows_maps=*/true).refresh(),
              options)
              .write_to(out / (is_finals ? "" : "events") / event.name));
    }
  }
  return written;
}

void serve_ladder(const Ladder& ladder, const std::string& host, int port, const Audience& audience,
                  const std::function<void(const std::string&)>& on_address) {
  const ladder::LiveStandings standings(ladder, /*records_history=*/false);
  web::LiveLadderSite site(ladder, standings);
  auto surroundings = surroundings_of(ladder, "");
  if (ladder.has_teams()) {  // Only the ladder is served here.
    surroundings.first.update(
        {{"finals", false}, {"events", OrderedJson::array()}, {"seasons", OrderedJson::array()}});
  }
  web::HttpServer server(host, port, [&](const auto& request, const web::HttpReply& reply) {
    if (request.is_post) {
      reply({405, "This server only shows results."});
    } else {
      site.answer(request.path, request, reply, as_visitor(ladder, audience), surroundings.first,
                  surroundings.second);
    }
  });
  on_address(server.address());
  server.run();
}

}  // namespace agon::judge::contest
