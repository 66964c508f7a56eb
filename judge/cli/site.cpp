#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/contest/archive.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/view/web/site.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

struct SiteArguments {
  std::string folder;
  std::optional<std::string> out;
  std::optional<std::string> game;
  web::TimelineOptions shown;
  bool force = false;
  bool json = false;
};

web::WrittenSite write_site(const EventFolder& folder, const web::SiteOptions& options,
                            const fs::path& out) {
  try {
    return folder.is_ladder()
               ? contest::write_ladder_site(ladder::Ladder(folder.path()), out,
                                            options.shown.audience)
               : web::Site(web::EventReader(folder.path(), options.search).refresh(), options)
                     .write_to(out);
  } catch (const HostError& error) {
    throw HostError(fmt::format(
        "{}. The site is incomplete, and the results are unharmed. Make room or choose another "
        "--out, and run this command again with --force",
        error.what()));
  }
}

int run_site(const SiteArguments& arguments) {
  const fs::path out = arguments.out.value_or("");
  if (out.empty() || is_within(real_path(arguments.folder), real_path(out))) {
    throw InputError(
        "give --out a folder for the site that does not hold the results, which are private");
  }
  if (fs::exists(out) && !fs::is_empty(out) && !arguments.force) {
    throw_file_error("create", out, EEXIST);
  }
  const web::WrittenSite written = write_site(EventFolder::open(arguments.folder),
                                              {arguments.shown, {.folder = arguments.game}}, out);
  tournament::note_replays_shown(arguments.folder);
  const std::string front = out / "index.html";
  const auto failed = [](const web::FailedReplay& page) {
    return OrderedJson{{"match", page.match}, {"reason", page.reason}};
  };
  std::cout << (arguments.json
                    ? json_line({{"page", front},
                                 {"files", written.files},
                                 {"spoiled", json_list(written.failed, failed)}})
                    : fmt::format("Wrote {} files. Open {}\n", written.files, printable(front)));
  return std::ranges::any_of(written.failed, &web::FailedReplay::is_mismatch) ? kExitCheckFailed
                                                                              : 0;
}

}  // namespace

void add_site(Parser& parser) {
  auto [command, arguments] =
      parser.command("site", "Write an event's results as pages for any web host", run_site);
  command.positional("DIR", arguments->folder, kEventHelp)
      .text("--out", "DIR", arguments->out, "The folder for the pages")
      .flag("--force", arguments->force, "Write into it even if it is not empty")
      .flag("--with-output", arguments->shown.audience.sees_all_agents,
            "Include the agents' output and notes")
      .flag("--review", arguments->shown.review, "Show the best immediate move beside each one")
      .json(arguments->json)
      .examples({"agon site results --out public"});
  add_game_flag(command, arguments->game);
}

}  // namespace agon::judge::cli
