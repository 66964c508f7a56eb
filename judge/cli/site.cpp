#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/host/places.hpp"
#include "judge/host/report.hpp"
#include "judge/tournament/pool.hpp"
#include "judge/web/site.hpp"

#include <agon/protocol/text.hpp>

#include <iostream>
#include <set>

namespace agon::cli {
namespace {

struct SiteArguments {
  std::string folder;
  std::optional<std::string> out;
  std::optional<std::string> game;
  web::Telling telling;
  bool force = false;
  bool json = false;
};

/// Pages of an earlier site that this one lacks, lest what is now withheld stay published.
void remove_stale_pages(const fs::path& out, const std::vector<std::string>& paths) {
  const std::set<std::string> wanted(paths.begin(), paths.end());
  for (const char* part : {"agents", "matches"}) {
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator(out / part, none)) {
      const std::string stem = entry.path().stem();
      const bool is_ours =
          entry.path().extension() == ".html" &&
          (parse_number<int>(stem) || tournament::Folder::slot_named(stem + ".jsonl"));
      if (is_ours && !wanted.contains(fs::path(part) / entry.path().filename())) {
        fs::remove(entry);
      }
    }
  }
}

int run_site(const SiteArguments& arguments) {
  const fs::path out = arguments.out.value_or("");
  if (out.empty() || is_within(real_path(arguments.folder), real_path(out))) {
    throw InputError(
        "give --out a folder for the site that does not hold the results, which are private");
  }
  const web::Site site(arguments.folder, arguments.telling, /*live=*/false,
                       {.folder = arguments.game});
  if (fs::exists(out) && !fs::is_empty(out) && !arguments.force) {
    throw_file_error("create", out, EEXIST);
  }
  const std::vector<std::string> paths = site.paths();
  for (const char* part : {"agents", "matches"}) {
    create_folders(out / part);
  }
  remove_stale_pages(out, paths);
  tournament::run_pool(paths.size(), host_cores(), [&](std::size_t index) {
    const fs::path path = out / paths[index];
    write_all(create_file(path, /*overwrite=*/true), site.get({paths[index]}).body, path);
    if (index % 100 == 0) {
      report::status(cat(index, '/', paths.size(), " pages"));
    }
    return true;
  });
  report::status("");
  const std::string front = out / "index.html";
  std::cout << (arguments.json
                    ? JsonWriter()
                          .text("page", front)
                          .number("files", static_cast<double>(paths.size()))
                          .line()
                    : cat("Wrote ", paths.size(), " files. Open ", printable(front), '\n'));
  return 0;
}

}  // namespace

void add_site(Parser& parser) {
  const auto arguments = std::make_shared<SiteArguments>();
  Parser command = parser.command("site", "Write a tournament's results as pages for any web host",
                                  [arguments] { return run_site(*arguments); });
  command.positional("DIR", arguments->folder, "The tournament's --out folder")
      .text("--out", "DIR", arguments->out, "The folder for the pages")
      .flag("--force", arguments->force, "Write into it even if it is not empty")
      .flag("--with-output", arguments->telling.output, "Include what the agents printed")
      .flag("--review", arguments->telling.review, "Show the best immediate move beside each one")
      .flag("--json", arguments->json, "Print one JSON document")
      .examples({"agon site results --out public"});
  add_game_flag(command, arguments->game);
}

}  // namespace agon::cli
