#include "judge/store/detect.hpp"
#include "judge/store/entry_point.hpp"
#include "judge/store/file_kind.hpp"
#include "judge/store/intake.hpp"
#include "judge/store/manifest.hpp"
#include "judge/store/roles.hpp"
#include "judge/store/snapshot.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <ranges>
#include <set>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxSources = 1000;
constexpr std::size_t kMaxShownCandidates = 10;

/// Folders that never hold the agent's own sources.
const std::set<std::string> kNotSearched{"build",
                                         "cmake-build-debug",
                                         "cmake-build-release",
                                         "cmakefiles",
                                         "node_modules",
                                         "obj",
                                         "site-packages",
                                         "target",
                                         "test",
                                         "tests",
                                         "vendor",
                                         "venv"};
const std::set<std::string> kMainNames{"main", "__main__", "index", "program"};

/// The files that may be sources, relative to the folder, with those at the top first.
std::vector<fs::path> list_files(const fs::path& folder) {
  std::vector<fs::path> files;
  std::vector<fs::path> folders{folder};
  for (std::size_t i = 0; i < folders.size() && files.size() + i <= kMaxAgentFiles; ++i) {
    for (const fs::directory_entry& entry : visible_entries(folders[i])) {
      if (entry.is_regular_file()) {
        files.push_back(entry.path().lexically_relative(folder));
      } else if (entry.is_directory() &&
                 !kNotSearched.contains(lower_case(entry.path().filename().string()))) {
        folders.push_back(entry);
      }
    }
  }
  return files;
}

/// One way to build and run an agent.
struct Candidate {
  const Language* language = nullptr;
  fs::path file;  ///< The main file, or the project file.
  bool is_project = false;
};

class Detector {
 public:
  Detector(fs::path folder, std::vector<fs::path> files, const Languages& languages)
      : folder_(std::move(folder)), files_(std::move(files)), languages_(&languages) {}

  [[nodiscard]] const std::vector<fs::path>& files() const { return files_; }

  /// The best candidates that the manifest allows. More than one means that the agent is ambiguous.
  [[nodiscard]] std::vector<Candidate> candidates(const Recipe& manifest) const {
    std::vector<Candidate> found;
    for (const Language& language : languages_->all) {
      const std::vector<fs::path> sources = sources_of(language);
      if (sources.empty() ||
          (!manifest.language.empty() && &languages_->named(manifest.language) != &language)) {
        continue;
      }
      const auto project = std::ranges::find_if(files_, [&](const fs::path& file) {
        return !file.has_parent_path() && language.has_project(file);
      });
      if (project != files_.end()) {
        found.push_back({&language, *project, /*is_project=*/true});
      } else if (!language.only_project) {
        for (const fs::path& source : sources) {
          found.push_back({&language, source});
        }
      }
    }
    if (!manifest.main.empty()) {
      const fs::path main = fs::path(manifest.main).lexically_normal();
      std::erase_if(found,
                    [&](const Candidate& each) { return !each.is_project && each.file != main; });
    }
    prefer(found, [](const Candidate& each) {
      return std::ranges::count(each.language->main, each.file.string());
    });
    prefer(found, [&](const Candidate& each) { return languages_->allows(each.language->name); });
    prefer(found,
           [](const Candidate& each) { return std::pair(each.is_project, each.language->rank); });
    narrow_to_main(found);
    return found;
  }

  [[nodiscard]] Recipe recipe_for(const Candidate& chosen, const Recipe& manifest) const {
    const Language& language = *chosen.language;
    require_allowed(*languages_, language.name, language.title);
    const fs::path main = chosen.is_project ? main_of_project(language, manifest) : chosen.file;
    Recipe recipe{
        .run = language.run, .language = language.title, .main = manifest.main, .uses = uses()};
    recipe.started = files_.size() > 1 ? main.generic_string() : "";
    if (recipe.run.empty()) {
      recipe.run = {fmt::format("{}/bot", init::kBuildOutput)};
    }
    for (std::string& word : recipe.run) {
      boost::replace_all(word, "{stem}", main.stem().string());
      boost::replace_all(
          word, "{main}",
          recipe.run[0] == "/bin/sh" ? shell_quote(as_argument(main)) : as_argument(main));
    }
    if (language.build_if.empty() || has(language.build_if)) {
      recipe.build = language.build;
    }
    if (const auto word = std::ranges::find(recipe.build, "{main}"); word != recipe.build.end()) {
      *word = as_argument(main);
    } else if (!recipe.build.empty() && language.build_if.empty() && !language.only_project) {
      add_sources(recipe.build, arguments_for(language, main));
    }
    if (!language.programs.empty()) {
      recipe.needs = {language.programs[0]};
    }
    for (const std::string& name : chosen.is_project ? language.leave_out : Command()) {
      recipe.left_out.push_back(folder_ / name);
    }
    return recipe;
  }

  [[nodiscard]] Recipe recipe_with(Command run, Command build) const {
    Recipe recipe{.run = std::move(run),
                  .build = std::move(build),
                  .language = "its own commands",
                  .uses = uses()};
    for (const Language* language : recipe.uses) {
      if (recipe.build.empty() && !language->build_if.empty() && has(language->build_if) &&
          !sources_of(*language).empty()) {
        recipe.build = language->build;
      }
    }
    recipe.needs = programs_named({recipe.run, recipe.build}, *languages_);
    return recipe;
  }

 private:
  /// Drops all but the candidates with the highest score.
  template <class Score>
  static void prefer(std::vector<Candidate>& found, Score score) {
    if (found.size() > 1) {
      const auto best = score(std::ranges::max(found, {}, score));
      std::erase_if(found, [&](const Candidate& each) { return score(each) < best; });
    }
  }

  /// The sources replace the word {sources}, or else go at the end.
  static void add_sources(Command& build, const Command& sources) {
    if (const auto found = std::ranges::find(build, "{sources}"); found != build.end()) {
      build.insert(build.erase(found), sources.begin(), sources.end());
    } else {
      add_arguments(build, sources);
    }
  }

  static std::string as_argument(const fs::path& file) {
    return file.native().starts_with('-') ? "." / file : file;
  }

  void narrow_to_main(std::vector<Candidate>& found) const {
    std::map<fs::path, SourceRole> roles;
    for (const Candidate& each : found) {
      if (found.size() > 1 && !each.is_project && !roles.contains(each.file)) {
        roles.merge(roles_of_sources(folder_, sources_of(*each.language), *each.language));
      }
    }
    prefer(found, [&](const Candidate& each) { return !roles[each.file].is_library; });
    prefer(found, [](const Candidate& each) {
      return kMainNames.contains(lower_case(each.file.stem().string()));
    });
    prefer(found, [&](const Candidate& each) { return roles[each.file].has_entry; });
    prefer(found, [](const Candidate& each) { return !each.file.has_parent_path(); });
  }

  [[nodiscard]] bool has(const fs::path& file) const {
    return std::ranges::count(files_, file) > 0;
  }

  [[nodiscard]] std::vector<fs::path> sources_of(const Language& language) const {
    std::vector<fs::path> sources;
    std::ranges::copy_if(files_, std::back_inserter(sources),
                         [&](const fs::path& file) { return language.has_source(file); });
    return sources;
  }

  [[nodiscard]] std::vector<const Language*> uses() const {
    std::vector<const Language*> used;
    for (const Language& language : languages_->all) {
      if (!language.script.empty() || !sources_of(language).empty()) {
        used.push_back(&language);
      }
    }
    return used;
  }

  /// A project's main file. It is empty if that is unclear, and the project's own tool then
  /// decides.
  [[nodiscard]] fs::path main_of_project(const Language& language, const Recipe& manifest) const {
    std::vector<Candidate> found;
    for (const fs::path& source :
         language.only_project ? std::vector<fs::path>() : sources_of(language)) {
      found.push_back({&language, source});
    }
    prefer(found, [&](const Candidate& each) { return each.file == manifest.main; });
    narrow_to_main(found);
    return found.size() == 1 ? found[0].file : "";
  }

  /// The main file, and then the other sources that are not programs of their own.
  [[nodiscard]] Command arguments_for(const Language& language, const fs::path& main) const {
    Command words{as_argument(main)};
    const std::vector<fs::path> sources = sources_of(language);
    if (sources.size() > kMaxSources) {
      throw InputError(fmt::format(
          R"(it has more than {} {} files. Add an agent.toml with a "build" and a "run")",
          kMaxSources, language.title));
    }
    for (const fs::path& source : sources) {
      if (source != main && !has_entry_point(folder_ / source, language)) {
        words.push_back(as_argument(source));
      }
    }
    return words;
  }

  fs::path folder_;
  std::vector<fs::path> files_;
  const Languages* languages_;
};

[[noreturn]] void refuse_ambiguous(const std::vector<Candidate>& found) {
  std::string text = "it could be run in more than one way:";
  for (const Candidate& each : found | std::views::take(kMaxShownCandidates)) {
    text += fmt::format("\n  {} ({})", printable(each.file.string()), each.language->title);
  }
  text += fmt::format("{}\nTo choose the first, add an agent.toml with:\n  language = \"{}\"",
                      found.size() > kMaxShownCandidates ? "\n  ..." : "", found[0].language->name);
  throw InputError(
      text + (found[0].is_project ? "" : "\n  main = " + printable(dump(found[0].file.string()))));
}

Recipe detect_folder(const fs::path& folder, const Languages& languages) {
  const std::optional<Recipe> written = read_manifest(folder);
  const Recipe manifest = written.value_or(Recipe());
  std::vector<fs::path> files = list_files(folder);
  if (!written && has_own_file(folder, "main.py") && std::ranges::count(files, "main.py") == 0) {
    files.emplace_back("main.py");  // It is a link to a file in the folder.
  }
  const Detector detector(folder, std::move(files), languages);
  Recipe recipe;
  if (!manifest.run.empty() && languages.allows(kCustomLanguage)) {
    recipe = detector.recipe_with(manifest.run, manifest.build);
  } else if (const std::vector<Candidate> found = detector.candidates(manifest);
             found.size() == 1) {
    recipe = detector.recipe_for(found[0], manifest);
  } else if (!found.empty()) {
    refuse_ambiguous(found);
  } else if (!manifest.main.empty() || !manifest.language.empty()) {
    throw InputError(
        fmt::format("agent.toml names {}, but the folder has no such source",
                    excerpt(manifest.main.empty() ? manifest.language : manifest.main)));
  } else if (const auto program = only_program(folder, detector.files(), languages)) {
    recipe = detector.recipe_with(*program, {});
  } else {
    require_allowed(languages, manifest.run.empty() ? "" : kCustomLanguage, "a \"run\" of its own");
    throw InputError(fmt::format(
        R"({}, and no source in a language that Agon knows. Add the sources, or an agent.toml with a line such as: run = "./bot")",
        written ? R"("run" is missing in agent.toml)" : "it holds neither agent.toml nor main.py"));
  }
  recipe.name = manifest.name;
  recipe.protocol = manifest.protocol;
  recipe.parameters = manifest.parameters;
  return recipe;
}

}  // namespace

bool is_agent_top(const fs::path& folder, const Languages& languages) {
  return fs::exists(fs::symlink_status(folder / "agent.toml")) ||
         fs::exists(fs::symlink_status(folder / "main.py")) ||
         std::ranges::any_of(visible_entries(folder), [&](const fs::path& file) {
           return std::ranges::any_of(languages.all, [&](const Language& each) {
             return each.has_project(file) || (each.has_source(file) && !each.only_project);
           });
         });
}

Recipe detect_recipe(const fs::path& files, const Languages& languages) {
  if (has_roles(files, languages)) {
    return {.language = "a program for each role", .has_roles = true};
  }
  if (fs::is_directory(files)) {
    return detect_folder(files, languages);
  }
  const Detector detector(files.parent_path(), {files.filename()}, languages);
  if (const std::optional<Command> interpreter = interpreter_of(files, languages)) {
    Recipe recipe = detector.recipe_with(*interpreter, {});
    const Language* language = language_of_file(files, languages);
    recipe.language = language != nullptr ? language->title : "program";
    recipe.is_script = true;
    return recipe;
  }
  const std::vector<Candidate> found = detector.candidates({});
  if (found.empty()) {
    throw InputError(fmt::format(
        "cannot tell how to run {}. Give a source file, a compiled program, a script with "
        "a #! line, a zip, tar or 7z archive, or a folder",
        printable(files.filename().string())));
  }
  return detector.recipe_for(found[0], {});
}

Recipe recipe_with(const fs::path& folder, Command run, Command build, const Languages& languages) {
  Recipe recipe =
      Detector(folder, list_files(folder), languages).recipe_with(std::move(run), build);
  recipe.build = std::move(build);
  return recipe;
}

}  // namespace agon::judge
