#include "judge/cli/address_flags.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/contest/archive.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/view/web/site_server.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct ServeArguments : Arguments {
  std::string& folder = positional("DIR", kEventHelp);
  AddressFlags address{*this};
  bool& with_output = flag("--with-output", "Include the agents' output and notes");
  bool& review = flag("--review", "Show the best immediate move beside each one");
  bool& json = flag("--json", "Print the addresses as JSON");
  OptionalText& game = game_flag(*this);
};

int run_serve(const ServeArguments& arguments) {
  const auto& [command, port, listen] = arguments.address;
  const web::TimelineOptions shown{.audience = {.sees_all_agents = arguments.with_output},
                                   .review = arguments.review};
  if (EventFolder::open(arguments.folder).is_ladder()) {
    contest::serve_ladder(ladder::Ladder(arguments.folder), listen, port, shown.audience,
                          std::bind_front(print_address, arguments.json));
    return 0;
  }
  const std::string token = random_token();
  const auto on_address = [&](const std::string& address) {
    if (!web::is_loopback(arguments.address.listen)) {
      tournament::note_replays_shown(arguments.folder);
    }
    const std::string own = address + "organiser?token=" + token;
    print_outcome(arguments.json,
                  {{"address", address}, {"organiser_address", own}, {"organiser_token", token}},
                  "Serving at {} until Ctrl-C\nFor the organiser only, with the "
                  "matches that are withheld: {}\n",
                  address, own);
    std::cout.flush();
  };
  web::serve_site(arguments.folder, {shown, {.folder = arguments.game}}, token, listen, port,
                  on_address);
  return 0;
}

}  // namespace

const Subcommand kServeCommand("serve", "Show an event in the browser, live while it runs",
                               run_serve,
                               {"agon serve results",
                                "agon serve results --listen 0.0.0.0 --port 8000"});

}  // namespace agon::judge::cli
