#include "judge/contest/archive.hpp"
#include "judge/contest/finals.hpp"
#include "judge/view/web/ladder_site.hpp"

namespace agon::judge::contest {
namespace {

OrderedJson archived_banner(const Ladder& ladder, bool has_finals_pages) {
  if (!ladder.has_teams()) {
    return nullptr;
  }
  Database database = ladder.open();
  return {{"title", read_settings(database).title},
          {"state", "archived"},
          {"deadline", 0},
          {"frozen", false},
          {"finals", has_finals_pages},
          {"announcements",
           database.rows("SELECT time, text FROM announcements WHERE is_public ORDER BY id DESC")}};
}

/// `audience`, with the replays that the contest shows to visitors.
Audience as_visitor(const Ladder& ladder, Audience audience) {
  Database database = ladder.open();
  audience.sees_all_replays = !ladder.has_teams() || read_settings(database).public_replays;
  return audience;
}

}  // namespace

web::WrittenSite write_ladder_site(const Ladder& ladder, const fs::path& out,
                                   const Audience& audience) {
  Database database = ladder.open();
  const bool shows_finals =
      ladder.has_teams() && read_settings(database).finals_revealed && has_finals(ladder);
  const web::LadderPages pages{
      &ladder, std::make_shared<const ladder::LadderStandings>(standings_of(ladder)),
      as_visitor(ladder, audience), archived_banner(ladder, shows_finals)};
  web::WrittenSite written = pages.write_to(out);
  if (shows_finals) {
    const web::SiteOptions options{.shown = {.audience = audience}};
    const web::WrittenSite finals =
        web::Site(web::EventReader(finals_folder(ladder), {}).refresh(), options)
            .write_to(out / "finals");
    written.files += finals.files;
    std::ranges::copy(finals.failed, std::back_inserter(written.failed));
  }
  return written;
}

void serve_ladder(const Ladder& ladder, const std::string& host, int port, const Audience& audience,
                  const std::function<void(const std::string&)>& on_address) {
  const ladder::LiveStandings standings(ladder, /*records_history=*/false);
  web::LiveLadderSite site(ladder, standings);
  const OrderedJson banner = archived_banner(ladder, /*has_finals_pages=*/false);
  web::HttpServer server(host, port,
                         [&](const web::HttpRequest& request, const web::HttpReply& reply) {
                           if (request.is_post) {
                             reply({405, "This server only shows results."});
                           } else {
                             site.answer(request, reply, as_visitor(ladder, audience), banner);
                           }
                         });
  on_address(server.address());
  server.run();
}

}  // namespace agon::judge::contest
