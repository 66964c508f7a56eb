#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/contest/archive.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/view/web/site.hpp"

namespace agon::judge::cli {
namespace {

struct SiteArguments : Arguments {
  std::string& folder = positional("DIR", kEventHelp);
  std::string& out = text<std::string>("--out", "DIR", "The folder for the pages");
  bool& force = flag("--force", "Write into it even if it is not empty");
  bool& with_output = flag("--with-output", "Include the agents' output and notes");
  bool& review = flag("--review", "Show the best immediate move beside each one");
  bool& json = json_flag();
  OptionalText& game = game_flag(*this);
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
  const fs::path out = arguments.out;
  if (out.empty() || is_within(real_path(arguments.folder), real_path(out))) {
    throw InputError(
        "give --out a folder for the site that does not hold the results, which are private");
  }
  if (fs::exists(out) && !fs::is_empty(out) && !arguments.force) {
    throw_file_error("create", out, EEXIST);
  }
  const web::TimelineOptions shown{.audience = {.sees_all_agents = arguments.with_output},
                                   .review = arguments.review};
  const web::WrittenSite written =
      write_site(EventFolder::open(arguments.folder), {shown, {.folder = arguments.game}}, out);
  tournament::note_replays_shown(arguments.folder);
  const std::string front = out / "index.html";
  const auto failed = [](const web::FailedReplay& page) {
    return OrderedJson{{"match", page.match}, {"reason", page.reason}};
  };
  print_outcome(
      arguments.json,
      {{"page", front}, {"files", written.files}, {"spoiled", json_list(written.failed, failed)}},
      "Wrote {} files. Open {}\n", written.files, printable(front));
  return std::ranges::any_of(written.failed, &web::FailedReplay::is_mismatch) ? kExitCheckFailed
                                                                              : 0;
}

}  // namespace

const Subcommand kSiteCommand("site", "Write an event's results as pages for any web host",
                              run_site, {"agon site results --out public"});

}  // namespace agon::judge::cli
