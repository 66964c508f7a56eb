#include "judge/contest/choices.hpp"
#include "judge/contest/rulings.hpp"
#include "judge/contest/submissions.hpp"
#include "judge/contest/update.hpp"
#include "judge/event/ladder/standings.hpp"
#include "judge/game/external/game.hpp"
#include "judge/match/check.hpp"
#include "judge/match/maps.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/copies.hpp"
#include "judge/store/prepare.hpp"
#include "judge/store/trust.hpp"

namespace agon::judge::contest {
namespace {

using ladder::Version;

constexpr int kMaxEditions = 200;
constexpr double kLongestReferenceTrialMs = 60'000;
constexpr UnpackLimits kGameLimits{.bytes = std::uintmax_t{2} << 30U, .files = 100'000};

std::vector<Agent> references_of(const Ladder& ladder, const Update& update) {
  const MatchSettings& settings = update.settings;
  const std::string home = settings.game->agent_home();
  if (!update.references.empty()) {
    return identify_agents(home, update.references, settings.hosting, ladder.folder());
  }
  const bool is_new_game = settings.game->hash() != ladder.settings().game->hash() ||
                           settings.game->info().name != ladder.settings().game->info().name;
  const std::vector<std::string> supplied = is_new_game ? reference_agents(home) : Command();
  std::vector<Agent> agents;
  Database database = ladder.open();
  for (const OrderedJson& row : database.rows(
           "SELECT id, team FROM versions WHERE is_reference AND state = 'active' ORDER BY id")) {
    const std::string name = row["team"];
    agents.push_back(std::ranges::count(supplied, name) > 0
                         ? identify_agents(home, {name}, settings.hosting, ladder.folder())[0]
                         : agent_from_copy(ladder::copy_record(database, row["id"]),
                                           ladder.folder(), settings.hosting));
    agents.back().name = name;
  }
  return agents;
}

/// Each reference agent must finish a match, so that a broken game or a hopeless limit is found
/// now.
void try_references(const Ladder& ladder, MatchSettings settings,
                    const std::vector<Agent>& references) {
  ladder::require_playable(references, settings, ladder.folder());
  settings.seed = settings.game->derive_seed(settings.seed, "trial");
  const TemporaryFile log("trial.jsonl", ladder.folder() / "incoming");
  for (const Agent& agent : rebuild_agents(references, settings, ladder.folder())) {
    const SeatResult last =
        check_agent(settings, agent, agent, INT_MAX, log.path(), kLongestReferenceTrialMs)
            .back()
            .result;
    if (last.verdict != Verdict::ok) {
      throw InputError(
          fmt::format("nothing is changed, because the reference agent {} would forfeit: {}\nMend "
                      "that, or name other reference agents",
                      agent.name, last.detail));
    }
  }
}

void require_same_rules(const Ladder& ladder, const MatchSettings& settings, int seats) {
  const MatchSettings& old = ladder.settings();
  const GameInfo& game = settings.game->info();
  if (game.name != old.game->info().name ||
      game.higher_is_better != old.game->info().higher_is_better ||
      settings.options != old.options || settings.maps != old.maps || seats != ladder.seats()) {
    throw InputError(
        "another game, or other options, maps or seats, change the rules, so the ratings cannot be "
        "kept. Start a new season");
  }
}

void replace_references(Database& database, const std::vector<Agent>& references, int edition) {
  std::set<std::string> unchanged;
  for (const OrderedJson& row :
       database.rows("SELECT id, team FROM versions WHERE is_reference AND state = 'active'")) {
    const auto same = std::ranges::find(references, row["team"].get<std::string>(), &Agent::name);
    if (same != references.end() &&
        same->hash == ladder::copy_record(database, row["id"]).value("hash", "")) {
      unchanged.insert(same->name);
    } else {
      set_state(database, row["id"], Version::State::retired);
    }
  }
  for (const Agent& agent : references) {
    if (database.number("SELECT count(*) FROM teams WHERE name = ?", {agent.name}) > 0) {
      throw InputError(fmt::format(
          "a team is called {0}. Give that reference agent another name, as in other={0}",
          agent.name));
    }
    if (!unchanged.contains(agent.name)) {
      const bool is_taken =
          database.number("SELECT count(*) FROM versions WHERE name = ?", {agent.name}) > 0;
      ladder::add_version(
          database,
          {.name = is_taken ? fmt::format("{} v{}", agent.name, edition) : agent.name,
           .team = agent.name,
           .is_reference = true},
          parse_json(agent.copy_record));
    }
  }
}

/// Returns the file's name. It has no effect until an edition names it.
std::string write_settings(const Ladder& ladder, const Update& update, int seats) {
  OrderedJson json{{"id", ladder.id()}, {"teams", true}, {"seats", seats}};
  json.update(settings_json(update.settings));
  if (update.keeps_ratings) {
    ladder.event().read([&](const Json& old) {
      json["earlier_games"] = old.value("earlier_games", Json::array());
    });
    json["earlier_games"].push_back(ladder.settings().game->hash());
  }
  const std::string name =
      fmt::format("editions/{}-{}.json", ladder.edition() + 1, random_token().substr(0, 8));
  EventFolder folder = ladder.event();
  folder.use_settings_in(name);
  folder.write(json);
  return name;
}

std::vector<ladder::Seed> order_of(const Ladder& ladder) {
  const ladder::LadderStandings standings = standings_of(ladder);
  return list_of(standings.order, [&](int version) {
    const double elo = standings.figures[version].rating.elo;
    return ladder::Seed{version, std::isfinite(elo) ? elo : 0};
  });
}

fs::path own_folder_of(const Ladder& ladder) {
  const auto* game = dynamic_cast<const ExternalGame*>(ladder.settings().game.get());
  return game == nullptr ? fs::path() : game->own_folder();
}

}  // namespace

MatchSettings with_game(MatchSettings settings, const GamePtr& game) {
  const GameType& old = *settings.game;
  const Json usual = old.resolve_options(old.info().series_options);
  const Json known = game->resolve_options({});
  Assignments options = game->info().series_options;
  for (const auto& [name, value] : to_assignments(settings.options)) {
    if (known.contains(name) && settings.options[name] != usual.value(name, Json())) {
      options[name] = value;
    }
  }
  settings.options = game->resolve_options(options);
  settings.limits = settings.limits == old.limits() ? game->limits() : settings.limits;
  settings.maps = read_maps(*game, {});
  if (game->info().name != old.info().name) {
    settings.positions.clear();
  }
  settings.hosting.use_languages_by_default(game->languages());
  settings.game = game;
  return settings;
}

int update_contest(const Ladder& ladder, const Update& update) {
  const MatchSettings& settings = update.settings;
  const GameInfo& game = settings.game->info();
  const std::string why = checked_reason(update.why);
  require_range("the number of updates", ladder.edition(), 1, kMaxEditions);
  require_safe({.game = settings.game, .hosting = settings.hosting});
  int seats = 0;
  std::vector<Agent> references = references_of(ladder, update);
  try {
    seats = ladder::checked_seats(
        settings, update.seats > 0 ? update.seats
                                   : std::clamp(ladder.seats(), game.min_seats, game.max_seats));
    if (update.keeps_ratings) {
      require_same_rules(ladder, settings, seats);
    }
    try_references(ladder, settings, references);
  } catch (const GameError& error) {
    throw InputError(fmt::format("nothing is changed, because the game fails: {}", error.what()));
  }
  ladder.event().copy_programs(settings, references);
  const std::string file = write_settings(ladder, update, seats);
  const auto seeding = update.keeps_ratings ? std::nullopt : std::optional(order_of(ladder));
  Database database = ladder.open();
  database.transaction([&] {
    if (ladder::current_edition(database) != ladder.edition()) {
      throw Refusal(409, "Another update has just come. Look at the settings, and try again.");
    }
    ladder::add_edition(database, file, why, seeding);
    if (update.keeps_ratings && settings.game->hash() != ladder.settings().game->hash()) {
      database.run(
          "UPDATE revision SET finished_at_mend = (SELECT coalesce(max(finished), 0) FROM sets)");
    }
    replace_references(database, references, ladder.edition() + 1);
    settle_all_versions(database);
    if (update.keeps_ratings) {  // What is mended may have been the cause of a rejection.
      database.run(
          "UPDATE submissions SET status = 'queued', attempts = 0 WHERE status = 'rejected' AND "
          "NOT may_insist AND id IN (SELECT max(id) FROM submissions GROUP BY team)");
    }
    // Rules that the organiser wrote by hand stay.
    if (read_rules(database) == rules_of_game(ladder.settings(), ladder.folder())) {
      write_rules(database, rules_of_game(settings, ladder.folder()));
    }
    if (!game.hidden_options.empty() && ladder.settings().game->info().hidden_options.empty()) {
      change_settings(database, {{"offers_kit", false}});
    }
    const std::string news =
        update.keeps_ratings
            ? "The contest is updated, and the ratings stand"
            : fmt::format("Season {} has begun, and the ratings start afresh", ladder.season() + 1);
    announce(database, fmt::format("{}. Reason: {}", news, why));
    record_ruling(database, update.who, {.text = news, .why = why});
  });
  return ladder::current_season(database);
}

std::string store_uploaded_game(const Ladder& ladder, const fs::path& archive) {
  const TemporaryFile unpacked("game", ladder.folder() / "incoming");
  create_folders(unpacked.path());
  unpack_archive(archive, unpacked.path(), "", kGameLimits);
  const fs::path game = read_game_folder(unpacked.path()).folder;
  const std::string name = random_token();
  // A game with no name of its own is called after its folder.
  const fs::path home = ladder.folder() / kUploadedGames / name;
  create_folders(home);
  fs::rename(game, home / checked_filename(ladder.settings().game->info().name));
  return name;
}

GamePtr game_for_update(const Ladder& ladder, const std::string& name) {
  if (const fs::path own = own_folder_of(ladder); name == "folder" && !own.empty()) {
    return is_trusted_game_folder(own) ? find_game(own.string()) : find_untrusted_game(own);
  }
  std::error_code none;
  for (const fs::path& upload : fs::directory_iterator(ladder.folder() / kUploadedGames, none)) {
    if (upload.filename() == name) {
      return find_untrusted_game(list_folder(upload).at(0));
    }
  }
  for (const GamePtr& game : builtin_games()) {
    if (game->info().name == name) {
      return game;
    }
  }
  throw InputError(
      R"("game" is a built-in game, what POST /game gave, or "folder" for the game's own folder)");
}

bool has_game_folder_changed(const Ladder& ladder) {
  try {
    const fs::path own = own_folder_of(ladder);
    return !own.empty() && fs::exists(own / "game.toml") &&
           game_snapshot(own).hash() != ladder.settings().game->hash();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace agon::judge::contest
