#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/platform/event_loop.hpp"
#include "judge/view/web/site.hpp"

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
  web::Site site(arguments.folder, arguments.shown, /*live=*/true, {.folder = arguments.game});
  Instant next_look;
  web::HttpServer server(arguments.listen, arguments.port, [&](const web::HttpRequest& request) {
    if (request.is_post) {
      return web::HttpResponse{405, "This server only shows results."};
    }
    if (const Instant now = Clock::now(); now >= next_look) {
      site.refresh();
      // However large the folder, looking at it takes a small part of the
      // time.
      next_look = after_ms(Clock::now(), 10 * ms_between(now, Clock::now()));
    }
    return site.get(request);
  });
  std::cout << (arguments.json ? json_line({{"address", server.address()}})
                               : "Serving at " + server.address() + " until Ctrl-C\n")
            << std::flush;
  server.run();
  return 0;
}

}  // namespace

void add_serve(Parser& parser) {
  auto [command, arguments] =
      parser.command("serve", "Show a tournament in the browser, live while it runs", run_serve);
  command.positional("DIR", arguments->folder, "The tournament's --out folder")
      .integer("--port", arguments->port, 0, 65535, "The port (default 8080); 0 takes a free one")
      .text("--listen", "HOST", arguments->listen, "The address to listen on (default 127.0.0.1)")
      .flag("--with-output", arguments->shown.output, "Include what the agents printed")
      .flag("--review", arguments->shown.review, "Show the best immediate move beside each one")
      .flag("--json", arguments->json, "Print the address as JSON")
      .examples({"agon serve results", "agon serve results --listen 0.0.0.0 --port 8000"});
  add_game_flag(command, arguments->game);
}

}  // namespace agon::judge::cli
