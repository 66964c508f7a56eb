#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/contest/archive.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/view/web/site_server.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct ServeArguments {
  std::string folder;
  std::string listen = Hosting().listen;
  int port = 8080;
  std::optional<std::string> game;
  web::TimelineOptions shown;
  bool json = false;
};

int run_serve(const ServeArguments& arguments) {
  if (EventFolder::open(arguments.folder).is_ladder()) {
    contest::serve_ladder(
        ladder::Ladder(arguments.folder), arguments.listen, arguments.port,
        arguments.shown.audience, [&](const std::string& address) {
          std::cout << (arguments.json ? json_line({{"address", address}})
                                       : fmt::format("Serving at {} until Ctrl-C\n", address))
                    << std::flush;
        });
    return 0;
  }
  web::SiteServer server(arguments.folder, {arguments.shown, {.folder = arguments.game}},
                         arguments.listen, arguments.port);
  if (!web::is_loopback(arguments.listen)) {
    tournament::note_replays_shown(arguments.folder);
  }
  std::cout << (arguments.json
                    ? json_line({{"address", server.address()},
                                 {"organiser_address", server.organiser_address()},
                                 {"organiser_token", server.organiser_token()}})
                    : fmt::format("Serving at {} until Ctrl-C\nFor the organiser only, with the "
                                  "matches that are withheld: {}\n",
                                  server.address(), server.organiser_address()))
            << std::flush;
  server.run();
  return 0;
}

}  // namespace

void add_serve(Parser& parser) {
  auto [command, arguments] =
      parser.command("serve", "Show an event in the browser, live while it runs", run_serve);
  command.positional("DIR", arguments->folder, kEventHelp)
      .integer("--port", arguments->port, 0, 65535, "The port (default 8080); 0 takes a free one")
      .text("--listen", "HOST", arguments->listen, "The address to listen on (default 127.0.0.1)")
      .flag("--with-output", arguments->shown.audience.sees_all_agents,
            "Include the agents' output and notes")
      .flag("--review", arguments->shown.review, "Show the best immediate move beside each one")
      .flag("--json", arguments->json, "Print the addresses as JSON")
      .examples({"agon serve results", "agon serve results --listen 0.0.0.0 --port 8000"});
  add_game_flag(command, arguments->game);
}

}  // namespace agon::judge::cli
