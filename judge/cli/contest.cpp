#include "judge/cli/commands.hpp"
#include "judge/cli/executor_flags.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/contest/server.hpp"
#include "judge/contest/update.hpp"
#include "judge/game/catalog.hpp"
#include "judge/platform/report.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/identify.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct ContestInitArguments : LadderInitArguments {
  std::optional<std::string> title;
  bool open_sign_up = false;
};

struct ContestUpdateArguments : LadderInitArguments {
  std::string why;
  bool keeps_ratings = false;
};

struct ContestArguments {
  std::string folder;
  std::string name;
  std::string out;
  contest::ServerOptions server;
  ExecutorFlags executor;
  GameChange change;
  bool json = false;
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
  const MatchSettings settings = arguments.settings();
  const std::vector<std::string> references =
      arguments.references.empty() ? usual_references(*settings.game) : arguments.references;
  const contest::OrganiserSecrets secrets = contest::create_contest(
      arguments.folder, settings, arguments.seats,
      identify_agents(settings.game->agent_home(), references, settings.hosting, arguments.folder),
      {{"title", arguments.title.value_or(settings.game->info().name + " contest")},
       {"open_sign_up", arguments.open_sign_up}});
  std::cout << (arguments.flags.json
                    ? json_line({{"folder", arguments.folder},
                                 {"login", contest::kFirstOrganiser},
                                 {"password", secrets.password},
                                 {"token", secrets.token}})
                    : fmt::format(
                          "Made the contest. Keep these, because they are not shown again:\n  "
                          "login     {}\n  password  {}\n  token     {}  (for scripts)\n"
                          "Start it, and sign in:\n  agon contest serve {}\n",
                          contest::kFirstOrganiser, secrets.password, secrets.token,
                          printable(shell_quote(arguments.folder))));
  return 0;
}

int update_contest(const ContestUpdateArguments& arguments) {
  if (trim(arguments.why).empty()) {
    throw InputError("give the reason with --why TEXT. Everyone sees it as an announcement");
  }
  const ladder::Ladder ladder = contest::open_contest(arguments.folder);
  const MatchSettings base = arguments.game.empty()
                                 ? ladder.settings()
                                 : contest::with_game(ladder.settings(), find_game(arguments.game));
  const int season = contest::update_contest(
      ladder, {arguments.flags.updated(base), arguments.seats, arguments.references,
               arguments.keeps_ratings, "the command line", arguments.why});
  const char* news =
      arguments.keeps_ratings
          ? "Season {} goes on with the change.\n"
          : "Season {} has begun. Each team's version is checked again, and then plays.\n";
  std::cout << (arguments.flags.json ? json_line({{"season", season}})
                                     : fmt::format(fmt::runtime(news), season));
  return 0;
}

int add_contest_team(const ContestArguments& arguments) {
  Database database = contest::open_contest(arguments.folder).open();
  std::string team;
  std::string token;
  database.transaction([&] {
    team = contest::add_team(database, arguments.name);
    token = issue_token(database, contest::TokenKind::api, {.team = team});
  });
  std::cout << (arguments.json ? json_line({{"team", team}, {"token", token}})
                               : fmt::format("Added {}. Its token is for `agon submit` and for "
                                             "signing in, and is not shown again:\n  {}\n",
                                             team, token));
  return 0;
}

int reset_contest_password(const ContestArguments& arguments) {
  Database database = contest::open_contest(arguments.folder).open();
  const std::string invitation = contest::reset_password(database, arguments.name);
  std::cout << (arguments.json ? json_line({{"invitation", invitation}})
                               : fmt::format("To set a new password, open this page of the "
                                             "contest:\n  team.html#invitation={}\n",
                                             invitation));
  return 0;
}

int back_up_contest(const ContestArguments& arguments) {
  contest::back_up(contest::open_contest(arguments.folder), arguments.out);
  std::cout << (arguments.json
                    ? json_line({{"folder", arguments.out}})
                    : fmt::format(
                          "Wrote the copy. To restore, serve it:\n  agon contest serve {}\n",
                          printable(shell_quote(arguments.out))));
  return 0;
}

int serve_contest(const ContestArguments& arguments) {
  require_sandbox();
  arguments.server.require_safe();
  ladder::Ladder::change_game(contest::open_contest(arguments.folder).folder(), arguments.change);
  const ladder::Ladder ladder = contest::open_contest(arguments.folder);
  const contest::Host host(ladder, arguments.executor.execution());
  contest::Server server(ladder, host, arguments.server);
  std::cout << (arguments.json ? json_line({{"address", server.address()}})
                               : fmt::format("Serving at {} until Ctrl-C\n", server.address()))
            << std::flush;
  server.run();
  return 0;
}

}  // namespace

void add_contest(Parser& parser) {
  Parser contest =
      parser.command("contest", "Host a contest: accounts, uploads, a ladder and finals");
  contest.examples({"agon contest init cup --game elimination", "agon contest serve cup"});
  auto [init, settings] = contest.command("init", "Make a contest", init_contest);
  settings->add_to(init,
                   "An agent that always plays. The first has Elo 0 (default: random and greedy)");
  init.text("--title", "TEXT", settings->title, "Its name on the pages")
      .flag("--open-sign-up", settings->open_sign_up, "Let anyone join, without an invitation")
      .examples({"agon contest init cup --game elimination --open-sign-up"});

  auto [update, changes] = contest.command(
      "update", "Change the game, options, maps or limits, as a new season", update_contest);
  changes->add_to(update, "An agent that always plays (default: those that play now)",
                  "The contest's folder");
  update.text("--why", "TEXT", changes->why, "The reason, which everyone sees (required)")
      .flag("--keep-ratings", changes->keeps_ratings,
            "For a mend that leaves the rules as they are: stay in this season, and play the "
            "failed sets again")
      .examples(
          {"agon contest update cup --move-ms 500 --why 'the limit was too tight'",
           "agon contest update cup --game ./mygame --keep-ratings --why 'the referee crashed'"});

  const auto subcommand = [&](const std::string& name, const std::string& summary,
                              int (*run)(const ContestArguments&), const char* example) {
    auto added = contest.command(name, summary, run);
    added.first.positional("DIR", added.second->folder, "The contest's folder")
        .json(added.second->json)
        .examples({fmt::format("agon contest {} cup {}", name, example)});
    return added;
  };
  auto [serve, served] =
      subcommand("serve", "Run the contest and its pages", serve_contest, "--port 8000");
  serve
      .integer("--port", served->server.port, 0, 65535,
               "The port (default 8080); 0 takes a free one")
      .text("--listen", "HOST", served->server.listen,
            "The address to listen on (default 127.0.0.1)")
      .flag("--behind-proxy", served->server.behind_proxy,
            "Believe the headers X-Real-IP and X-Forwarded-Proto")
      .flag("--allow-plain-http", served->server.allows_plain_http,
            "Listen on the network without TLS, where passwords travel in clear text");
  add_game_change_flags(serve, served->change);
  add_trust_flags(serve);
  served->executor.add_to(serve);
  auto [team, added] =
      subcommand("add-team", "Add a team, and print its token", add_contest_team, "ants");
  team.positional("NAME", added->name, "The team's name");
  auto [reset, user] = subcommand("reset-password", "Let a user set a new password",
                                  reset_contest_password, "organiser");
  reset.positional("LOGIN", user->name, "The user's login");
  auto [backup, copied] = subcommand("backup", "Copy the contest, also while it runs",
                                     back_up_contest, "--out cup-monday");
  backup.text("--out", "DIR", copied->out, "A new folder for the copy");
}

}  // namespace agon::judge::cli
