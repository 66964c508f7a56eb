#include "judge/event/compare/comparison_folder.hpp"
#include "judge/log/reader.hpp"
#include "judge/platform/report.hpp"
#include "judge/run/kept_settings.hpp"

namespace agon::judge {
namespace {

constexpr int kComparisonVersion = 1;
constexpr const char* kComparisonFile = "comparison.json";

ComparisonSettings read_comparison(const Json& json, const fs::path& folder) {
  const Json& test = field(json, "test");
  ComparisonSettings settings{
      .match = read_settings(json, folder),
      .max_games = int_field(json, "games"),
      .seats = int_field(json, "seats"),
      .risks = {number_within(test, "alpha", 1e-6, 0.4), number_within(test, "beta", 1e-6, 0.4)},
      .hypotheses = {number_within(test, "elo0", -400, 400), number_within(test, "elo1", -400, 400),
                     bool_field(test, "normalized")},
      .effect = number_within(test, "effect", 0.01, 3),
      .by_score = bool_field(test, "by_score")};
  const GameInfo& game = settings.match.game->info();
  require_range("seats", settings.seats, game.min_seats, game.max_seats);
  require_range("games", settings.max_games, settings.seats, kMaxComparedGames);
  require_range("the number of agents", std::ssize(array_field(json, "agents")), 2, 2);
  return settings;
}

}  // namespace

bool ComparisonFolder::holds_one(const fs::path& path) {
  std::error_code none;
  return fs::exists(path / kComparisonFile, none);
}

ComparisonFolder::ComparisonFolder(fs::path path)
    : path_(std::move(path)), lock_(claim_folder(path_, kComparisonFile)) {}

void ComparisonFolder::begin(const ComparisonSettings& settings, std::vector<Agent>& agents) const {
  keep_programs(settings.match, agents, path_);
  OrderedJson json{{"version", kComparisonVersion}};
  json.update(settings_json(settings.match));
  json.update(OrderedJson{{"seats", settings.table_size()},
                          {"games", settings.max_games},
                          {"test",
                           {{"alpha", settings.risks.alpha},
                            {"beta", settings.risks.beta},
                            {"elo0", settings.hypotheses.elo0},
                            {"elo1", settings.hypotheses.elo1},
                            {"normalized", settings.hypotheses.normalized},
                            {"effect", settings.effect},
                            {"by_score", settings.by_score}}},
                          {"agents", json_list(agents, agent_json)}});
  write_settings_file(path_ / kComparisonFile, json, /*overwrite=*/false);
}

std::pair<ComparisonSettings, std::vector<Agent>> ComparisonFolder::read() const {
  std::pair<ComparisonSettings, std::vector<Agent>> kept;
  read_settings_file(path_ / kComparisonFile, kComparisonVersion, [&](const Json& json) {
    kept.first = read_comparison(json, path_);
    kept.second = ready_kept_agents(json["agents"], kept.first.match, path_);
  });
  return kept;
}

void ComparisonFolder::set_games(int games) const {
  OrderedJson changed;
  read_settings_file(path_ / kComparisonFile, kComparisonVersion, [&](const Json& json) {
    require_range("--games", games, int_field(json, "seats"), kMaxComparedGames);
    changed = json;
  });
  changed["games"] = games;
  write_settings_file(path_ / kComparisonFile, changed, /*overwrite=*/true);
}

void ComparisonFolder::change_game(const std::optional<std::string>& folder) const {
  change_stored_game(path_ / kComparisonFile, kComparisonVersion, folder);
}

}  // namespace agon::judge
