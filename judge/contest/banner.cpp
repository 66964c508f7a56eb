#include "judge/contest/banner.hpp"

namespace agon::judge::contest {

OrderedJson banner_of(const Ladder& ladder, Database& database) {
  constexpr int kShownAnnouncements = 100;
  const Settings settings = read_settings(database);
  OrderedJson events = database.rows(
      "SELECT name, freeze, state, CASE name WHEN ?1 THEN ?2 ELSE is_revealed END AND edition AS "
      "revealed FROM events "
      "WHERE revealed OR (is_announced AND state != 'cancelled') ORDER BY id",
      {kFinals, settings.finals_revealed});
  const auto is_finals = [](const OrderedJson& event) {
    return event["name"] == kFinals && event["revealed"] != 0;
  };
  return {
      {"title", settings.title},
      {"state", "archived"},
      {"deadline", settings.deadline},
      {"frozen", settings.is_frozen()},
      {"finals", std::ranges::any_of(events, is_finals)},
      {"announcements",
       database.rows(
           "SELECT id, time, text FROM announcements WHERE is_public ORDER BY id DESC LIMIT ?",
           {kShownAnnouncements})},
      {"public_replays", settings.public_replays},
      {"season", ladder.season()},
      {"seasons",
       database.rows("SELECT season, min(id) AS edition, time, why FROM editions GROUP BY season")},
      {"events", std::move(events)}};
}

web::SiteOptions site_options_of(Database& database, const Event& event, bool is_live,
                                 const std::string& up) {
  return {.frame = {read_settings(database).title, is_live, up, event.name,
                    new_names_in(database, event)},
          .shows_maps = event.is_revealed};
}

}  // namespace agon::judge::contest
