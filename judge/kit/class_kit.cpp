#include "judge/game/catalog.hpp"
#include "judge/game/external/folder.hpp"
#include "judge/game/external/game.hpp"
#include "judge/kit/class_kit.hpp"
#include "judge/kit/starter.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/store/agent_spec.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge {
namespace {

void add_tree(ZipContent& content, const fs::path& source, const fs::path& name) {
  if (fs::is_regular_file(source)) {
    content[name] = source;
    return;
  }
  for (const fs::path& path : fs::recursive_directory_iterator(source)) {
    if (fs::is_regular_file(path) && path.parent_path().filename() != "__pycache__") {
      content[name / path.lexically_relative(source)] = path;
    }
  }
}

/// Agon as it is installed, less the built-in games' agents, and with the libraries that it loads.
void add_agon(ZipContent& content, const fs::path& name) {
  for (const char* part :
       {"bin/agon", "libexec/agon/agon-init", "libexec/agon/stack.so", "libexec/agon/template.so",
        "include/agon", "include/agon.h", "lib/agon", "lib/libagon.a", "share/agon"}) {
    add_tree(content, install_prefix() / part, name / part);
  }
  // Each line is as in "libfmt.so.9 => /lib/libfmt.so.9 (0x7f00)". The C library must be the
  // system's own.
  const std::string loaded = capture({"ldd", own_path()}).out;
  for (const std::string_view line : split(loaded, '\n')) {
    const auto words = split(trim(line), ' ');
    if (words.size() == 4 && !words[0].starts_with("libc.") && !words[0].starts_with("libm.")) {
      content[name / "lib/agon/bundled" / words[0]] = real_path(words[2]);
    }
  }
}

/// Adds the game's files from their `copy`, with the agent `random` and the `baselines`. The other
/// agents stay out, since they may be the teacher's solutions.
void add_game(ZipContent& content, const ExternalGame& game, const fs::path& copy,
              const fs::path& name) {
  add_tree(content, copy, name);
  std::erase_if(content,
                [&](const auto& file) { return is_within(file.first, name / "starters"); });
  const std::vector<std::string> references = reference_agents(game.agent_home());
  std::vector<std::string> baselines = game.manifest().baselines;
  if (std::ranges::count(references, "random") > 0) {
    baselines.emplace_back("random");
  }
  for (const std::string& baseline : baselines) {
    with_error_prefix("game.toml", [&] { require_choice("baseline", baseline, references); });
    const fs::path agent = parse_agent(game.agent_home(), baseline).source;
    if (!is_within(agent, real_path(install_prefix() / "share/agon/header"))) {
      add_tree(content, agent, name / "agents" / (baseline + agent.extension().string()));
    }
  }
  for (const std::string& pattern : game.manifest().not_in_kit) {
    const std::vector<fs::path> files = files_matching(copy, pattern, "not_in_kit");
    // A misspelt pattern would ship the very file that it was meant to hold back.
    if (files.empty() && files_matching(game.own_folder(), pattern, "not_in_kit").empty()) {
      throw InputError(fmt::format(R"(game.toml: "not_in_kit" lists {}, which matches no file)",
                                   excerpt(pattern)));
    }
    for (const fs::path& file : files) {
      content.erase(name / file);
    }
  }
}

}  // namespace

ClassKit write_class_kit(const std::string& game, const fs::path& archive, bool overwrite,
                         const GamePtr& stored) {
  const GamePtr type = stored ? stored : find_game(game);
  if (!fs::exists(game) || type->is_built_in()) {
    throw InputError("a kit is for a game of your own: give its folder");
  }
  if (!overwrite && fs::exists(fs::symlink_status(archive))) {
    throw InputError(
        fmt::format("{} exists already; add --force to overwrite it", printable(archive.string())));
  }
  const TemporaryFile scratch("kit", cache_folder());
  const GameInfo& info = type->info();
  const fs::path top = info.name + "-kit";
  ZipContent content;
  type->copy_into(scratch.path());
  const fs::path copy = scratch.path() / "game" / type->hash();
  add_game(content, dynamic_cast<const ExternalGame&>(*type), copy, top / "game");
  add_agon(content, top / "agon");

  for (const std::string& language : starter_languages()) {
    if (type->has_foreign_agents() && !fs::is_directory(copy / "starters" / language)) {
      continue;
    }
    for (auto [name, text] : agent_starter(language, game, language, "../../game", type).files) {
      boost::replace_all(text, install_prefix().string(), "../../agon");
      content[top / "starters" / language / name] = text;
    }
  }
  const std::string rules = rules_file_in(copy).filename();
  if (rules.empty()) {
    report::warning("the game's folder has no RULES.md or README.md, so the kit has no rules");
  }
  std::string readme = read_all(open_file(install_prefix() / "share/agon/starters/KIT.md"));
  boost::replace_all(readme, "{seats}", join(Command(type->usual_seats(), "mybot"), " "));
  boost::replace_all(readme, "{rules}", "game/" + rules);
  boost::replace_all(readme, "{title}", info.name);
  content[top / "README.md"] = readme;
  write_zip(archive, content);
  ClassKit kit{.files = content.size()};
  for (const fs::path path : std::views::keys(content)) {
    if (!is_within(path, top / "agon")) {
      kit.own_files.push_back(path.lexically_relative(top).generic_string());
    }
  }
  return kit;
}

}  // namespace agon::judge
