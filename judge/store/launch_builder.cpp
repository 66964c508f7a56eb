#include "judge/platform/locations.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/store/launch_builder.hpp"
#include "judge/store/pythons.hpp"
#include "judge/store/toolchains.hpp"

#include <algorithm>

namespace agon::judge {
namespace {

void require_programs(const Agent& agent) {
  for (const std::string& program : agent.recipe.needs) {
    const auto has_it = [&](const Language* each) {
      return std::ranges::count(toolchain_of(*each).programs, program) > 0;
    };
    if (!find_program(program) && std::ranges::none_of(agent.recipe.uses, has_it)) {
      throw MissingToolchain(
          fmt::format("{} needs {}, which is not on the PATH of the judge's machine. Have it "
                      "installed, or use another language",
                      agent.name, program));
    }
  }
}

}  // namespace

LaunchBuilder::LaunchBuilder(const std::vector<Agent>& agents, const Hosting& hosting,
                             const Limits& limits, const fs::path& results, fs::path game_files)
    : hosting_(hosting),
      limits_(limits),
      results_(results.empty() ? results : real_path(results)),
      game_files_(std::move(game_files)),
      common_(bare_launch(hosting.sandbox, limits.cores)) {
  if (!hosting.sandbox) {
    return;
  }
  std::set<fs::path> sources;
  for (const Agent& agent : agents) {
    // The system's own programs are no secret.
    if (agent.kind == Agent::Kind::folder ||
        (agent.kind == Agent::Kind::file && agent.source.parent_path() != "/usr/bin")) {
      sources.insert(agent.source);
    }
  }
  if (!results_.empty()) {
    private_.push_back(results_);
  }
  private_.push_back(cache_folder());
  if (agents.size() > 1) {
    private_.insert(private_.end(), sources.begin(), sources.end());
  }
  std::ranges::copy_if(private_, std::back_inserter(common_.hidden), is_system_path);
  for (const fs::path& path : hosting.mounts) {
    if (!fs::exists(path)) {
      throw InputError(
          fmt::format("cannot mount {}: there is no such file or folder", path.string()));
    }
    mount(common_, fs::absolute(path).lexically_normal());
  }
}

void LaunchBuilder::mount(Launch& launch, const fs::path& path) {
  const fs::path source = real_path(path);
  if (!checked_.contains(source)) {
    for (const fs::path& secret : private_) {
      if (is_within(secret, source) || (!results_.empty() && is_within(source, results_))) {
        throw InputError(
            fmt::format("cannot mount {} in the sandbox: agents would see {}. Keep logs and agents "
                        "outside it, or mount a smaller folder",
                        path.string(), secret.string()));
      }
    }
    for (const char* own : {"/tmp", "/proc", "/dev", "/agent", "/agon"}) {
      if (is_within(own, source)) {
        throw InputError(
            fmt::format("cannot mount {}: the sandbox has its own {}. Mount a smaller folder",
                        path.string(), own));
      }
    }
    checked_.insert(source);
  }
  if (!is_system_path(path) && std::ranges::none_of(launch.mounts, [&](const Mount& each) {
        return is_within(path, each.target) && is_within(source, each.source);
      })) {
    launch.mounts.push_back({source, path});
  }
}

void LaunchBuilder::add_python(Launch& launch, bool for_sdk, std::vector<std::string>& bins) {
  if (!launch.sandboxed) {
    launch.variables.merge(for_sdk ? variables_for(sdk_python()) : Variables());
    return;
  }
  if (!for_sdk && !path_python()) {
    return;
  }
  const Python& python = for_sdk ? sdk_python() : *path_python();
  bins.push_back(python.program.parent_path());
  for (const fs::path& path : python.paths) {
    if (fs::exists(path) && !is_system_path(path)) {
      mount(launch, path);
    }
  }
  for (const std::string& folder : python.import_path) {
    add_to_python_path(launch, folder, ImportOrder::last);
  }
}

Launch LaunchBuilder::launch_for(const Agent& agent) {
  const Limits limits = hosting_.limits_of(agent.name, limits_);
  Launch launch = common_;
  launch.variables = bare_launch(launch.sandboxed, limits.cores).variables;
  if (!agent.recipe.run.empty()) {  // A compiled program needs none.
    add_toolchains(launch, agent, limits);
  }
  if (!game_files_.empty()) {
    const fs::path& seen = launch.sandboxed ? kGameFolder : game_files_;
    launch.mounts.push_back({game_files_, kGameFolder});
    launch.variables["AGON_GAME"] = seen;
    add_to_python_path(launch, seen, ImportOrder::last);
  }
  return launch;
}

void LaunchBuilder::add_toolchains(Launch& launch, const Agent& agent, const Limits& limits) {
  require_programs(agent);
  std::vector<std::string> bins;
  add_python(launch, imports_sdk(agent.files), bins);
  for (const Language* language : agent.recipe.uses) {
    const Toolchain& toolchain = toolchain_of(*language);
    bins.insert(bins.end(), toolchain.bins.begin(), toolchain.bins.end());
    for (const fs::path& path : launch.sandboxed ? toolchain.paths : std::vector<fs::path>()) {
      mount(launch, path);
    }
    for (const auto& [name, value] :
         Placeholders{limits.memory_mb, limits.cores}.fill(language->variables)) {
      if (!toolchain.programs.empty() && (launch.sandboxed || environment(name.c_str()).empty())) {
        launch.variables[name] = value;
      }
    }
  }
  // The system's folders go last, or their programs would hide those of the folders after them.
  std::string& path = launch.variables.try_emplace("PATH", environment("PATH")).first->second;
  std::vector<std::string> folders;
  for (const std::string& bin : bins) {
    if (std::ranges::count(split(path, *kPathSeparator), bin) == 0 &&
        std::ranges::count(folders, bin) == 0) {
      folders.push_back(bin);
    }
  }
  folders.insert(launch.sandboxed ? folders.end() : folders.begin(), path);
  path = join(folders, kPathSeparator);
}

}  // namespace agon::judge
