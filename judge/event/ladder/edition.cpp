#include "judge/event/ladder/edition.hpp"
#include "judge/event/ladder/ladder.hpp"

namespace agon::judge::ladder {
namespace {

std::vector<Seed> seeds_in(const OrderedJson& text) {
  return list_of(parse_json(text.get<std::string>()),
                 [](const Json& each) { return Seed{each.at(0), each.at(1)}; });
}

}  // namespace

int current_edition(Database& database) {
  return static_cast<int>(database.number("SELECT max(id) FROM editions"));
}

int current_season(Database& database) {
  return static_cast<int>(database.number("SELECT max(season) FROM editions"));
}

int last_edition_of(Database& database, std::int64_t season) {
  return static_cast<int>(
      database.number("SELECT max(id) FROM editions WHERE season = ?", {season}));
}

Edition read_edition(Database& database, int id) {
  Edition edition{.id = id};
  const OrderedJson all =
      database.rows("SELECT id, season, file, first_set, seeding FROM editions ORDER BY id");
  const OrderedJson& own = all.at(id - 1);
  const auto first_of = [&](int season) {
    return std::ranges::find_if(all,
                                [&](const OrderedJson& each) { return each["season"] == season; });
  };
  edition.season = own["season"];
  edition.file = own["file"];
  edition.sets.first = own["first_set"];
  if (id < std::ssize(all)) {
    edition.sets.end = all[id]["first_set"];
  }
  edition.sets_of_season.first = first_of(edition.season)->at("first_set");
  edition.seeding = seeds_in(first_of(edition.season)->at("seeding"));
  if (const auto next = first_of(edition.season + 1); next != all.end()) {
    edition.sets_of_season.end = next->at("first_set");
    edition.last_order = seeds_in(next->at("seeding"));
  }
  return edition;
}

void add_edition(Database& database, const std::string& file, const std::string& why,
                 const std::optional<std::vector<Seed>>& seeding) {
  const auto seed_json = [](const Seed& each) { return OrderedJson{each.version, each.elo}; };
  database.transaction([&] {
    const std::int64_t first =
        read_edition(database, current_edition(database)).sets_of_season.first;
    database.run(
        "INSERT INTO editions VALUES (NULL,?,?,?,?,(SELECT coalesce(max(id), 0) + 1 FROM sets),?)",
        {current_season(database) + int{seeding.has_value()}, unix_now(), why, file,
         json_text(json_list(seeding.value_or(std::vector<Seed>()), seed_json))});
    for (const OrderedJson& set : database.rows(
             "SELECT id FROM sets WHERE id >= ? AND (state = 'open' OR (state = 'failed' AND ?))",
             {first, !seeding})) {
      void_set(database, set["id"], /*play_again=*/!seeding);
    }
    database.run("UPDATE comparisons SET is_open = 0");
    revise(database, /*strikes=*/true);
  });
}

}  // namespace agon::judge::ladder
