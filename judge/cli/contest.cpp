#include "judge/cli/address_flags.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/contest/server.hpp"
#include "judge/contest/update.hpp"
#include "judge/game/catalog.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/identify.hpp"

namespace agon::judge::cli {
namespace {

constexpr const char* kContestHelp = "The contest's folder";

struct ContestInitArguments : Arguments {
  LadderFlags ladder{
      *this, "An agent that always plays. The first has Elo 0 (default: random and greedy)"};
  OptionalText& title = text("--title", "TEXT", "Its name on the pages");
  bool& open_sign_up = flag("--open-sign-up", "Let anyone join, without an invitation");
};

struct ContestUpdateArguments : Arguments {
  LadderFlags ladder{*this, "An agent that always plays (default: those that play now)",
                     kContestHelp};
  std::string& why =
      text<std::string>("--why", "TEXT", "The reason, which everyone sees (required)");
  bool& keeps_ratings = flag("--keep-ratings",
                             "For a mend that leaves the rules as they are: stay in this season, "
                             "and play the failed sets again");
};

/// For a command about one team or one user.
struct AccountArguments : Arguments {
  const char* kind = "";
  const char* help = "";
  std::string& folder = positional("DIR", kContestHelp);
  std::string& name = positional(kind, help);
  bool& json = json_flag();
};

struct BackupArguments : Arguments {
  std::string& folder = positional("DIR", kContestHelp);
  bool& json = json_flag();
  std::string& out = text<std::string>("--out", "DIR", "A new folder for the copy");
};

struct ContestServeArguments : Arguments {
  std::string& folder = positional("DIR", kContestHelp);
  bool& json = json_flag();
  AddressFlags address{*this};
  bool& behind_proxy =
      flag("--behind-proxy", "Believe the headers X-Real-IP and X-Forwarded-Proto");
  bool& plain_http =
      flag("--allow-plain-http",
           "Listen on the network without TLS, where passwords travel in clear text");
  GameChangeFlags game{*this};
  TrustFlags trust{*this};
  ExecutorFlags executor{*this};
};

/// `random` and `greedy`, where the game has them. With neither, the game's first reference agent.
std::vector<std::string> usual_references(const GameType& game) {
  std::vector<std::string> all = reference_agents(game.agent_home());
  std::vector<std::string> chosen{"random", "greedy"};
  std::erase_if(chosen,
                [&](const std::string& name) { return std::ranges::count(all, name) == 0; });
  all.resize(std::min<std::size_t>(all.size(), 1));
  return chosen.empty() ? all : chosen;
}

void require_sandbox() {
  if (!has_sandbox()) {
    throw InputError(
        "a contest runs strangers' programs, and this system has no sandbox. Host it on Linux");
  }
}

int init_contest(const ContestInitArguments& arguments) {
  require_sandbox();
  const LadderFlags& flags = arguments.ladder;
  const MatchSettings settings = flags.settings();
  const std::vector<std::string> references =
      flags.references.empty() ? usual_references(*settings.game) : flags.references;
  const contest::OrganiserSecrets secrets = contest::create_contest(
      flags.folder, settings, flags.seats,
      identify_agents(settings.game->agent_home(), references, settings.hosting, flags.folder),
      {{"title", arguments.title.value_or(settings.game->info().name + " contest")},
       {"open_sign_up", arguments.open_sign_up}});
  print_outcome(flags.match.json,
                {{"folder", flags.folder},
                 {"login", contest::kFirstOrganiser},
                 {"password", secrets.password},
                 {"token", secrets.token}},
                "Made the contest. Keep these, because they are not shown again:\n  "
                "login     {}\n  password  {}\n  token     {}  (for scripts)\n"
                "Start it, and sign in:\n  agon contest serve {}\n",
                contest::kFirstOrganiser, secrets.password, secrets.token,
                printable(shell_quote(flags.folder)));
  return 0;
}

int update_contest(const ContestUpdateArguments& arguments) {
  if (trim(arguments.why).empty()) {
    throw InputError("give the reason with --why TEXT. Everyone sees it as an announcement");
  }
  const LadderFlags& flags = arguments.ladder;
  const ladder::Ladder ladder = contest::open_contest(flags.folder);
  const MatchSettings base = flags.game.empty()
                                 ? ladder.settings()
                                 : contest::with_game(ladder.settings(), find_game(flags.game));
  const int season =
      contest::update_contest(ladder, {flags.match.updated(base), flags.seats, flags.references,
                                       arguments.keeps_ratings, "the command line", arguments.why});
  print_outcome(flags.match.json, {{"season", season}}, "Season {} {}.\n", season,
                arguments.keeps_ratings
                    ? "goes on with the change"
                    : "has begun. Each team's version is checked again, and then plays");
  return 0;
}

int add_contest_team(const AccountArguments& arguments) {
  Database database = contest::open_contest(arguments.folder).open();
  const auto [team, token] = database.transaction([&] {
    const std::string added = contest::add_team(database, arguments.name);
    return std::pair(added, issue_token(database, contest::TokenKind::api, {.team = added}));
  });
  print_outcome(arguments.json, {{"team", team}, {"token", token}},
                "Added {}. Its token is for `agon submit` and for "
                "signing in, and is not shown again:\n  {}\n",
                team, token);
  return 0;
}

int reset_contest_password(const AccountArguments& arguments) {
  Database database = contest::open_contest(arguments.folder).open();
  const std::string invitation = contest::reset_password(database, arguments.name);
  print_outcome(arguments.json, {{"invitation", invitation}},
                "To set a new password, open this page of the "
                "contest:\n  team.html#invitation={}\n",
                invitation);
  return 0;
}

int back_up_contest(const BackupArguments& arguments) {
  contest::back_up(contest::open_contest(arguments.folder), arguments.out);
  print_outcome(arguments.json, {{"folder", arguments.out}},
                "Wrote the copy. To restore, serve it:\n  agon contest serve {}\n",
                printable(shell_quote(arguments.out)));
  return 0;
}

int serve_contest(const ContestServeArguments& arguments) {
  require_sandbox();
  const contest::ServerOptions options{.listen = arguments.address.listen,
                                       .port = arguments.address.port,
                                       .behind_proxy = arguments.behind_proxy,
                                       .allows_plain_http = arguments.plain_http};
  options.require_safe();
  ladder::Ladder::change_game(contest::open_contest(arguments.folder).folder(),
                              arguments.game.change());
  const ladder::Ladder ladder = contest::open_contest(arguments.folder);
  const contest::Host host(ladder, arguments.executor.execution());
  contest::Server server(ladder, host, options);
  print_address(arguments.json, server.address());
  server.run();
  return 0;
}

}  // namespace

const Subcommand kContestCommand(
    "contest", "Host a contest: accounts, uploads, a ladder and finals",
    {"agon contest init cup --game elimination", "agon contest serve cup"},
    {Subcommand("init", "Make a contest", init_contest,
                {"agon contest init cup --game elimination --open-sign-up"}),
     Subcommand(
         "update", "Change the game, options, maps or limits, as a new season", update_contest,
         {"agon contest update cup --move-ms 500 --why 'the limit was too tight'",
          "agon contest update cup --game ./mygame --keep-ratings --why 'the referee crashed'"}),
     Subcommand("serve", "Run the contest and its pages", serve_contest,
                {"agon contest serve cup --port 8000"}),
     Subcommand("add-team", "Add a team, and print its token", add_contest_team,
                {"agon contest add-team cup ants"}, "NAME", "The team's name"),
     Subcommand("reset-password", "Let a user set a new password", reset_contest_password,
                {"agon contest reset-password cup organiser"}, "LOGIN", "The user's login"),
     Subcommand("backup", "Copy the contest, also while it runs", back_up_contest,
                {"agon contest backup cup --out cup-monday"})});

}  // namespace agon::judge::cli
