#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/cli/place_flags.hpp"
#include "judge/event/compare/comparison_folder.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/platform/interrupt_report.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/run.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/progress.hpp"
#include "judge/view/terminal/table.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct CompareArguments {
  std::string game;
  std::string newer;
  std::string older;
  ComparisonSettings settings;
  std::optional<double> elo0;
  std::optional<double> elo1;
  std::optional<double> effect;
  std::optional<std::string> by;
  std::string out;
  PlaceFlags place;
  MatchFlags flags;
};

bool is_duel(const ComparisonSettings& settings) { return settings.table_size() == 2; }

/// The likelihood of superiority, where the test is not on Elo.
double chance_better(const Comparison& comparison, const ComparisonSettings& settings) {
  return (settings.table_size() <= 2 ? comparison.advantage : comparison.lead).chance_positive();
}

ComparisonSettings settings_of(const CompareArguments& arguments) {
  const GamePtr game = find_game(arguments.game);
  ComparisonSettings settings = arguments.settings;
  settings.match = arguments.flags.settings(game, game->info().series_options);
  settings.hypotheses.elo0 = arguments.elo0.value_or(settings.hypotheses.elo0);
  settings.hypotheses.elo1 = arguments.elo1.value_or(settings.hypotheses.elo1);
  settings.effect = arguments.effect.value_or(settings.effect);
  settings.match.seed = arguments.flags.seed ? arguments.flags.series_seed() : random_token();
  require_range("--seats", settings.table_size(), game->info().min_seats, game->info().max_seats);
  require_range("--games", settings.max_games, settings.table_size(), kMaxComparedGames);
  settings.by_score = is_by_score(arguments.by.value_or("result"));
  if (arguments.by && !is_duel(settings)) {
    throw InputError(
        "--by is for games of two. A solo game goes by score, and a larger table by rank");
  }
  if (!settings.tests_elo() ? arguments.elo0 || arguments.elo1 || settings.hypotheses.normalized
                            : arguments.effect.has_value()) {
    throw InputError(
        "--effect is for solo games, those of more than two, and --by score; --elo0, --elo1 and "
        "--normalized are for the wins in games of two");
  }
  if (settings.hypotheses.elo0 >= settings.hypotheses.elo1) {
    throw InputError(fmt::format("--elo0 must be below --elo1, which is {}",
                                 number_text(settings.hypotheses.elo1)));
  }
  if (const fs::path logs = arguments.out;
      fs::exists(logs) && !(fs::is_directory(logs) && fs::is_empty(logs))) {
    throw InputError(fmt::format("{} is not an empty folder. Give --out a new one{}", logs.string(),
                                 ComparisonFolder::holds_one(logs)
                                     ? ", or go on with: agon resume " + shell_quote(logs)
                                     : ""));
  }
  return settings;
}

/// The plain estimate where that is finite and has some spread, else a cautious one.
std::pair<stats::EloEstimate, bool> elo_of(const Comparison& comparison) {
  const stats::EloEstimate plain = stats::estimate_elo(comparison.pairs);
  const bool usable =
      std::isfinite(plain.elo) && std::isfinite(plain.elo_error) && plain.elo_error > 0;
  return {usable ? plain : stats::cautious_elo(comparison.pairs), !usable};
}

std::string llr_text(const Comparison& comparison, const ComparisonSettings& settings) {
  return fmt::format("LLR {} ({} to {})", fixed(comparison.llr, 2),
                     fixed(settings.risks.lower(), 2), fixed(settings.risks.upper(), 2));
}

std::string won_drawn_lost(const auto& results) {
  return fmt::format("{}-{}-{}", results.wins, results.draws, results.losses);
}

std::string progress_text(const Comparison& comparison, const ComparisonSettings& settings) {
  std::vector<std::string> parts;
  if (settings.table_size() > 1) {
    parts.push_back(won_drawn_lost(comparison));
  }
  if (is_duel(settings) && comparison.games > 0) {
    const stats::EloEstimate elo = elo_of(comparison).first;
    parts.push_back("Elo " + with_error(elo.elo, elo.elo_error, 0));
  }
  parts.push_back(llr_text(comparison, settings));
  return join(parts);
}

std::string comparison_json(const Comparison& comparison, const ComparisonSettings& settings) {
  OrderedJson json{{"game", settings.match.game->info().name},
                   {"new", settings.agents[0].name},
                   {"old", settings.agents[1].name},
                   {"decision", stats::to_string(comparison.decision)}};
  const auto add = [&](std::initializer_list<std::pair<const char*, double>> numbers) {
    for (const auto& [name, value] : numbers) {
      json[name] = json_number(value);
    }
  };
  add({{"games", comparison.games},
       {"llr", comparison.llr},
       {"llr_lower", settings.risks.lower()},
       {"llr_upper", settings.risks.upper()}});
  if (settings.table_size() > 1) {
    add({{"wins", comparison.wins}, {"draws", comparison.draws}, {"losses", comparison.losses}});
  }
  if (settings.table_size() > 2) {
    add({{"share", comparison.lead.value() + 0.5}, {"share_error", comparison.lead.error()}});
  }
  if (!is_duel(settings)) {
    add({{"effect", settings.effect}, {"los", chance_better(comparison, settings)}});
  } else {
    const auto [elo, cautious] = elo_of(comparison);
    json["pentanomial"] = json_list(comparison.pairs, json_number);
    add({{"elo0", settings.hypotheses.elo0},
         {"elo1", settings.hypotheses.elo1},
         {"elo", elo.elo},
         {"elo_error", elo.elo_error},
         {"los", elo.los}});
    json["cautious"] = cautious;
    json["by"] = settings.by_score ? "score" : "result";
    if (settings.by_score) {
      json.erase("elo0");
      json.erase("elo1");
      add({{"effect", settings.effect}, {"los", chance_better(comparison, settings)}});
    }
  }
  add({{"advantage", comparison.advantage.value()},
       {"advantage_error", comparison.advantage.error()}});
  json["mean_scores"] =
      json_list(comparison.scores, [](const auto& mean) { return json_number(mean.value()); });
  json["forfeits"] = comparison.forfeits;
  json["seed"] = settings.match.seed;
  json["by_seat"] = json_list(comparison.by_seat, [](const SeatResults& seat) {
    return OrderedJson{{"wins", seat.wins},
                       {"draws", seat.draws},
                       {"losses", seat.losses},
                       {"margin", json_number(seat.margin.value())},
                       {"margin_error", json_number(seat.margin.error())}};
  });
  json["worst_losses"] = json_list(comparison.worst_losses, [](const Loss& loss) {
    return OrderedJson{{"match", loss.id},
                       {"seed", loss.seed},
                       {"seat", loss.seat},
                       {"margin", json_number(loss.margin)},
                       {"verdict", to_string(loss.verdict)}};
  });
  return json_line(json);
}

/// The results by seat, and the worst losses. `folder` holds the logs, unless it is empty.
std::string details_text(const Comparison& comparison, const std::string& name,
                         const fs::path& folder) {
  std::string text;
  if (!comparison.by_seat.empty()) {
    Table seats("rll");
    seats.add({"seat", "won-drawn-lost", "margin"});
    for (int seat = 0; const SeatResults& results : comparison.by_seat) {
      seats.add({fmt::to_string(seat++), won_drawn_lost(results),
                 with_error(results.margin.value(), results.margin.error(), 2)});
    }
    text += fmt::format("\n{} by seat:\n{}", name, seats.text("  "));
  }
  if (!comparison.worst_losses.empty()) {
    Table losses("rrlll");
    losses.add({"margin", "seat", "verdict", "seed", folder.empty() ? "" : "log"});
    for (const Loss& loss : comparison.worst_losses) {
      losses.add({number_text(loss.margin), fmt::to_string(loss.seat),
                  std::string(to_string(loss.verdict)), loss.seed,
                  folder.empty() ? "" : (folder / (loss.id + ".jsonl")).string()});
    }
    text += fmt::format("\nThe worst losses of {}:\n{}", name, losses.text("  "));
  }
  return text;
}

std::string comparison_text(const Comparison& comparison, const ComparisonSettings& settings,
                            const fs::path& folder) {
  const std::array names{printable(settings.agents[0].name), printable(settings.agents[1].name)};
  const std::string margin =
      !settings.tests_elo()
          ? fmt::format("{} standard deviations (--effect)", number_text(settings.effect))
          : fmt::format("{}{} Elo (--elo1)", number_text(settings.hypotheses.elo1),
                        settings.hypotheses.normalized ? " normalized" : "");
  const std::array verdicts{
      comparison.games + settings.table_size() > settings.max_games
          ? fmt::format("Undecided after {} games; allow more with --games{}", comparison.games,
                        folder.empty()
                            ? ""
                            : ", as in: agon resume " + printable(shell_quote(folder)) +
                                  fmt::format(" --games {}",
                                              std::min(2 * settings.max_games, kMaxComparedGames)))
          : fmt::format("Undecided after {} games so far", comparison.games),
      fmt::format("{} is better than {} ({} games)", names[0], names[1], comparison.games),
      comparison.llr >= settings.risks.upper()
          ? fmt::format(
                "{} is not better than {}: it scores more, but forfeits more often ({} games)",
                names[0], names[1], comparison.games)
          : fmt::format("{} is not better than {} by as much as {} ({} games)", names[0], names[1],
                        margin, comparison.games)};
  Table table("ll");
  double los = chance_better(comparison, settings);
  if (settings.table_size() > 1) {
    table.add({"won-drawn-lost", won_drawn_lost(comparison)});
  }
  if (settings.table_size() > 2) {
    table.add({"share of the others beaten",
               with_error(comparison.lead.value() + 0.5, comparison.lead.error(), 2)});
  } else if (is_duel(settings)) {
    const auto [elo, cautious] = elo_of(comparison);
    los = settings.by_score ? los : elo.los;
    table.add({"Elo", with_error(elo.elo, elo.elo_error, 0) +
                          (cautious ? " (cautious: too one-sided or uniform to measure)" : "")});
  }
  table.add({"mean scores", fmt::format("{} against {}", fixed(comparison.scores[0].value(), 2),
                                        fixed(comparison.scores[1].value(), 2))});
  table.add(
      {"better by", with_error(comparison.advantage.value(), comparison.advantage.error(), 2)});
  table.add({"likelihood of superiority", fixed(100 * los, 1) + '%'});
  table.add({"test", llr_text(comparison, settings)});
  table.add({"seed", settings.match.seed});
  std::string text = fmt::format(
      "{}\n\n{}", verdicts.at(static_cast<std::size_t>(comparison.decision)), table.text("  "));
  for (std::size_t agent = 0; agent < 2; ++agent) {
    if (comparison.forfeits.at(agent) > 0) {
      text += fmt::format("\n{} forfeited {} games. The first:\n{}", names.at(agent),
                          comparison.forfeits.at(agent),
                          indented(comparison.first_forfeit.at(agent), "  "));
    }
  }
  return text + details_text(comparison, names[0], folder);
}

/// On Slurm, the matches of the first job array: enough for a clear lead, and for every task.
int first_batch(const SlurmOptions& slurm) {
  constexpr int kLeastMatches = 64;
  constexpr int kMatchesPerJob = 4;
  return std::max(kLeastMatches, kMatchesPerJob * slurm.tasks * slurm.jobs);
}

/// Plays until the test decides, and prints the outcome. `folder` is null if no logs are kept.
int play_comparison(ComparisonSettings settings, const std::vector<Agent>& agents,
                    const ComparisonFolder* folder, const PlaceFlags& place, bool json) {
  ProgramStore programs(settings.match);
  settings.agents = programs.add(agents);
  const std::optional<SlurmOptions> slurm = place.slurm_options();
  ComparisonScheduler scheduler(settings, slurm ? first_batch(*slurm) : kMaxComparedGames);
  const Comparison& comparison = scheduler.comparison();
  const auto store = folder == nullptr ? std::make_unique<ResultStore>()
                                       : std::make_unique<LogFolder>(folder->store());
  const fs::path path = folder == nullptr ? "" : folder->path();
  const auto report_text = [&] {
    return json ? comparison_json(comparison, settings)
                : comparison_text(comparison, settings, path);
  };
  const InterruptReport on_interrupt;
  ProgressBar progress;
  long matches = 0;
  // In a solo game, each of the two agents plays every game.
  const long most_matches = settings.max_games * (settings.table_size() == 1 ? 2L : 1L);
  int reported = 0;
  const auto on_outcome = [&](const MatchOutcome& outcome) {
    if (std::exchange(reported, comparison.games) != comparison.games) {
      InterruptReport::set((report::is_live() && !json ? "\n" : "") + report_text());
    }
    if (++matches; !outcome.was_stored && matches < most_matches) {
      progress.update(matches, most_matches, [&] { return progress_text(comparison, settings); });
    }
  };
  const Unplayed unplayed = run_matches(
      scheduler,
      *place.executor(path, settings.match.seed, programs, *store, settings.match.widest_limits()),
      *store, on_outcome);
  InterruptReport::set("");
  report::status("");
  std::string remedy = "The comparison leaves out their seeds.";
  if (folder != nullptr) {
    folder->clear_running();
    remedy += fmt::format(" To try them again: agon resume {}", shell_quote(path));
  }
  if (comparison.games > 0) {
    std::cout << report_text();
  }
  unplayed.throw_if_any(remedy);
  return 0;
}

int run_compare(const CompareArguments& arguments) {
  const ComparisonSettings settings = settings_of(arguments);
  const MatchSettings& match = settings.match;
  const bool is_on_slurm = arguments.place.slurm_options().has_value();
  if (is_on_slurm && arguments.out.empty()) {
    throw InputError("--on slurm needs --out DIR, a folder that the nodes share");
  }
  std::vector<Agent> agents =
      ready_agents(match.game->agent_home(), {arguments.newer, arguments.older}, match.hosting,
                   match.limits, arguments.out, is_on_slurm ? Use::event : Use::series);
  require_programs("compare", agents);
  if (arguments.out.empty()) {
    return play_comparison(settings, agents, nullptr, arguments.place, arguments.flags.json);
  }
  match.game->prepare();
  // First, so that options that the game refuses leave no folder behind.
  match.game->try_setup(
      {match.options, match.game->derive_seed(match.seed, "comparison 0"), settings.table_size()});
  const ComparisonFolder folder(arguments.out);
  folder.begin(settings, agents);
  return play_comparison(settings, agents, &folder, arguments.place, arguments.flags.json);
}

}  // namespace

int resume_comparison(const fs::path& path, const PlaceFlags& place, bool json,
                      std::optional<int> games) {
  const ComparisonFolder folder(path);
  if (games) {
    folder.set_games(*games);
  }
  const auto [settings, agents] = folder.read();
  folder.set_damaged_aside();
  return play_comparison(settings, agents, &folder, place, json);
}

void add_compare(Parser& parser) {
  auto [command, arguments] =
      parser.command("compare", "Is NEW better than OLD? Plays until it knows", run_compare);
  command.positional("GAME", arguments->game, kGameHelp)
      .positional("NEW", arguments->newer, kAgentHelp)
      .positional("OLD", arguments->older, "The same")
      .integer("--games", arguments->settings.max_games, 1, kMaxComparedGames,
               "Give up after so many (default 1000)")
      .integer("--seats", arguments->settings.seats, 1, kMaxSeats,
               "Of each match, if the game leaves a choice: NEW has one, and OLD the rest")
      .text("--by", "result|score", arguments->by,
            "Two seats: test the wins (default), or the margin of score, which often takes fewer "
            "games")
      .real("--elo0", arguments->elo0, -400, 400, "The lead that counts as not better (default 0)")
      .real("--elo1", arguments->elo1, -400, 400,
            "The lead that counts as better (default 80); a smaller one takes more games")
      .flag("--normalized", arguments->settings.hypotheses.normalized,
            "Those two are in normalized Elo")
      .real("--effect", arguments->effect, 0.01, 3,
            "Other than two seats, or --by score: the lead that counts as better, in standard "
            "deviations (default 0.5)")
      .real("--alpha", arguments->settings.risks.alpha, 1e-6, 0.4,
            "The risk of a false \"better\" (default 0.05)")
      .real("--beta", arguments->settings.risks.beta, 1e-6, 0.4,
            "The risk of a false \"not better\" (default 0.05)")
      .text("--out", "DIR", arguments->out,
            "Keep the logs in this new folder, with which `agon resume` can go on");
  arguments->place.add_to(command);
  arguments->flags.add_to(command);
  command.examples({"agon compare elimination greedy sampled",
                    "agon compare elimination v2/ v1/ --elo1 20 --games 5000",
                    "agon compare elimination v2/ v1/ --out trial --on slurm"});
}

}  // namespace agon::judge::cli
