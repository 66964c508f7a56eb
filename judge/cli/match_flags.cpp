#include "judge/cli/match_flags.hpp"
#include "judge/platform/places.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::cli {

namespace {

void require_plain(const std::string& seed) {
  // A log must hold the seed exactly, and JSON cannot hold broken UTF-8.
  if (seed.empty() || printable(seed) != seed) {
    throw InputError(fmt::format("a seed is plain text, and not empty: {}", excerpt(seed)));
  }
}

}  // namespace

const std::vector<MatchFlags::Number>& MatchFlags::numbers() {
  constexpr int kDayMs = 86'400'000;
  static const std::vector<Number> all{
      {"--move-ms", &MatchFlags::move_ms, 1, kDayMs, "Time for a move (default: the game's)"},
      {"--bank-ms", &MatchFlags::bank_ms, 0, kDayMs,
       "Time for overruns, over the match (default: the game's)"},
      {"--start-ms", &MatchFlags::start_ms, 1, kDayMs,
       "Time until an agent is ready (default 10000)"},
      {"--memory-mb", &MatchFlags::memory_mb, 1, 16'777'216,
       "Memory for an agent, in MiB (default 1024)"},
      {"--cores", &MatchFlags::cores, 1, 1024,
       "Cores that an agent may use at no extra cost (default 1)"},
      {"--build-ms", &MatchFlags::build_ms, 1, kDayMs,
       "Time for an agent's build (default 300000)"},
      {"--connect-ms", &MatchFlags::connect_ms, 1, kDayMs,
       "Time for a tcp agent to connect (default 300000)"}};
  return all;
}

void MatchFlags::add_to(Parser& parser) {
  parser.text("--seed", "S", seed, "Makes the games repeatable (default: random)")
      .texts("-o,--option", "KEY=VALUE", options, "A game option; `agon games` lists them");
  for (const Number& number : numbers()) {
    parser.integer(number.flag, this->*number.value, number.min, number.max, number.help);
  }
  parser.text("--listen", "HOST", listen, "Where tcp seats listen (default 127.0.0.1)")
      .texts("--mount", "DIR", mounts, "Let the agents read this too, at the same path")
      .flag("--no-sandbox", no_sandbox, "Run agents with all your rights")
      .flag("--no-clock", no_clock, "Enforce no time limit")
      .flag("--json", json, "Print one JSON document");
}

MatchSettings MatchFlags::settings(const GamePtr& game, const Assignments& defaults) const {
  Assignments given = parse_assignments(options);
  given.insert(defaults.begin(), defaults.end());
  MatchSettings settings{.game = game, .options = game->resolve_options(given)};
  Limits& limits = settings.limits = game->limits();
  limits = {move_ms.value_or(limits.move_ms), bank_ms.value_or(limits.bank_ms),
            start_ms.value_or(limits.start_ms), memory_mb.value_or(limits.memory_mb),
            cores.value_or(limits.cores)};
  Hosting& hosting = settings.hosting;
  hosting = {.sandbox = !no_sandbox,
             .clock = !no_clock,
             .mounts = {mounts.begin(), mounts.end()},
             .build_ms = build_ms.value_or(hosting.build_ms),
             .listen = listen.value_or(hosting.listen),
             .connect_ms = connect_ms.value_or(hosting.connect_ms)};
  return settings;
}

std::string MatchFlags::match_seed(const MatchSettings& settings) const {
  const GameInfo& game = settings.game->info();
  if (!seed) {
    return settings.game->derive_seed(random_token(), "match");
  }
  require_plain(*seed);
  if (game.secret_seed) {
    return *seed;
  }
  const auto number = parse_number<std::uint64_t>(*seed);
  if (!number) {
    throw InputError(fmt::format("the seed of {} is a whole number from 0 to {}, not {}", game.name,
                                 UINT64_MAX, excerpt(*seed)));
  }
  return std::to_string(*number);
}

std::string MatchFlags::series_seed() const {
  if (seed) {
    require_plain(*seed);
  }
  return seed.value_or("");
}

int jobs_for(const std::optional<int>& asked, const Limits& limits) {
  return asked.value_or(std::max(1, host_cores() / limits.cores));
}

void require_seats(const GameInfo& game, std::size_t agents) {
  if (std::cmp_less(agents, game.min_seats) || std::cmp_greater(agents, game.max_seats)) {
    throw InputError(
        fmt::format("{} takes {}{}{}, not {}. `agon games` lists the reference agents", game.name,
                    game.min_seats,
                    game.max_seats > game.min_seats ? fmt::format(" to {}", game.max_seats) : "",
                    game.max_seats == 1 ? " agent" : " agents", agents));
  }
}

void add_game_flag(Parser& command, std::optional<std::string>& folder) {
  command.text("--game", "DIR", folder,
               "The folder of an external game, if it has moved or changed");
}

}  // namespace agon::judge::cli
