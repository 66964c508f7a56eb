#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/player/run_program.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/store/build.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/snapshot.hpp"
#include "judge/store/toolchains.hpp"

namespace agon::judge {
namespace {

constexpr int kMemoryMegabytes = 4096;
constexpr int kTmpForBuildMegabytes = 1024;
/// More than an agent's size limit, so that a build that is too large gets that error.
constexpr int kFolderMegabytes = (kMaxAgentBytes >> 20U) + 512;
constexpr int kBuildProcesses = 512;
constexpr int kMaxBuildCores = 4;
constexpr int kWarmingMs = 900'000;

constexpr std::size_t kShownBytes = 4096;  ///< Of the output's start, and of its end.

const std::vector<fs::path> kSdkParts{"include/agon", "include/agon.h", "lib/libagon.a",
                                      "share/agon/tools"};

/// Adds to what a build has printed. Of a long text, only the start and the end remain.
void add_build_output(std::string& output, std::string_view bytes) {
  output += bytes;
  if (output.size() > 2 * kShownBytes) {
    output.replace(kShownBytes, output.size() - 2 * kShownBytes, "\n[...]\n");
  }
}

/// One run of a build command. The results go to `folder`, and the caches to `saved_cache` unless
/// that is empty.
struct BuildStep {
  Launch launch;
  std::vector<const Language*> languages;
  fs::path sources;
  fs::path cache;
  fs::path folder;
  fs::path saved_cache;
  int limit_ms = 0;
};

Launch launch_of(const BuildStep& step, const Hosting& hosting) {
  Launch launch = step.launch;
  const fs::path sdk = launch.sandboxed ? "/agon" : install_prefix();
  const Placeholders values{kMemoryMegabytes, std::min(host_cores(), kMaxBuildCores),
                            launch.sandboxed ? "/agon/cache" : step.saved_cache, hosting.packages,
                            sdk / "share/agon/tools"};
  Variables variables = values.fill({{"AGON_TOOLS", "{tools}"},
                                     {"AGON_BUILD_CACHE", "{cache}"},
                                     {"AGON_PACKAGES", "{packages}"},
                                     {"AGON_CORES", "{cores}"}});
  for (const Language* language : step.languages) {
    variables.merge(values.fill(language->build_variables));
    variables.merge(values.fill(language->variables));
  }
  variables["CPATH"] = sdk / "include";
  if (launch.variables.contains("AGON_GAME")) {
    variables["CPATH"] += kPathSeparator + launch.variables["AGON_GAME"];
  }
  variables["CPLUS_INCLUDE_PATH"] = values.tools / "include";
  variables["LIBRARY_PATH"] = sdk / "lib";
  variables.merge(launch.variables);
  launch.variables = std::move(variables);
  launch.folder = launch.sandboxed ? kAgentFolder : step.folder;
  launch.tmp_megabytes = kTmpForBuildMegabytes;
  launch.max_processes = kBuildProcesses;
  launch.mounts.push_back(
      {step.sources, kAgentFolder, kFolderMegabytes, init::Copying::all_as_new});
  launch.mounts.push_back(
      {step.cache, values.cache, kFolderMegabytes, init::Copying::all_with_times});
  for (const fs::path& part : kSdkParts) {
    if (fs::exists(install_prefix() / part)) {
      launch.mounts.push_back({install_prefix() / part, sdk / part});
    }
  }
  return launch;
}

/// Checks the size of what a build has made, and saves it when the build is done.
void check_and_save(const BuildStep& step, const std::vector<fs::path>& folders, bool is_done) {
  const auto is_full = [&](const fs::path& folder) {
    const DiskUse use = disk_use(open_file(folder));
    return std::cmp_greater(use.bytes, kMaxAgentBytes) ||
           std::cmp_greater(use.files, kMaxAgentFiles) || (is_done && is_too_large(folder));
  };
  if (step.launch.sandboxed ? std::ranges::any_of(folders, is_full) : is_too_large(step.folder)) {
    throw InputError(fmt::format("passed its size limit: it made more than {} GiB or {} files",
                                 kMaxAgentBytes >> 30U, kMaxAgentFiles));
  }
  if (!is_done || !step.launch.sandboxed) {
    return;
  }
  try {
    init::copy_tree(folders.at(0), step.folder, init::Copying::all_with_times);
    if (!step.saved_cache.empty()) {
      discard(step.saved_cache);
      create_folders(step.saved_cache);
      init::copy_tree(folders.at(1), step.saved_cache, init::Copying::all_with_times);
      make_readable_by_all(step.saved_cache);
    }
  } catch (const fs::filesystem_error& error) {
    if (is_exhaustion(error_number_of(error.code()))) {
      throw HostError(fmt::format("cannot store a build in {}", cache_folder().string()),
                      error_number_of(error.code()));
    }
    throw InputError(
        fmt::format("left {}, which cannot be read", excerpt(error.path1().filename().string())));
  }
}

/// Runs the step's command. Returns what went wrong; empty if nothing did.
std::string run_command(const BuildStep& step, const Hosting& hosting, std::string& output) {
  const Launch launch = launch_of(step, hosting);
  try {
    const Response end =
        run_program(launch, {.memory_mb = kMemoryMegabytes, .cores = host_cores()}, step.limit_ms,
                    {std::bind_front(add_build_output, std::ref(output)),
                     std::bind_front(check_and_save, step)});
    if (end.verdict == Verdict::timeout) {
      return fmt::format("ran past its time limit of {} ms (--build-ms)", step.limit_ms);
    }
    return end.verdict == Verdict::memory
               ? fmt::format("used more than {} MiB of memory", kMemoryMegabytes)
               : end.text;
  } catch (const InputError& error) {
    return error.what();
  }
}

void run_step(const BuildStep& step, const Hosting& hosting) {
  if (!step.launch.sandboxed) {
    init::copy_tree(step.sources, step.folder, init::Copying::all_as_new);
    create_folders(step.folder / init::kBuildOutput);
    if (step.cache != step.saved_cache) {
      create_folders(step.saved_cache);
      init::copy_tree(step.cache, step.saved_cache, init::Copying::all_with_times);
    }
  }
  std::string output;
  if (const std::string problem = run_command(step, hosting, output); !problem.empty()) {
    constexpr std::uintmax_t kNearlyFull = 16U << 20U;
    if (!step.launch.sandboxed && fs::space(step.folder).available < kNearlyFull) {
      throw HostError(
          fmt::format("the disk that holds {} is full; free some space", cache_folder().string()));
    }
    throw BuildError(fmt::format("the build {}. Its output:\n{}", problem, trim(output)));
  }
  make_readable_by_all(step.folder);
}

fs::path empty_folder() {
  return cached_folder("empty", [](const fs::path& folder) { make_readable_by_all(folder); });
}

/// Adds the organiser's choices that every build depends on.
void add_hosting(Hasher& hasher, const Hosting& hosting) {
  hasher.add(hosting.sandbox ? "sandboxed" : "open")
      .add(hosting.packages.empty() ? "" : change_stamp(hosting.packages));
}

std::string stamp_of(const Language& language) {
  return dump(Json::array({toolchain_of(language).stamp, language.warm, language.build_variables}));
}

/// The cache that a build starts with, which no contestant's code has touched.
fs::path warm_cache(const BuildOrder& order, const Hosting& hosting) {
  BuildStep step{.launch = order.launch,
                 .sources = empty_folder(),
                 .cache = empty_folder(),
                 .limit_ms = kWarmingMs};
  // Every game's agents share this cache, so no game's files may go into it.
  step.launch.variables.erase("AGON_GAME");
  std::erase_if(step.launch.mounts, [](const Mount& each) { return each.target == kGameFolder; });
  Hasher key;
  add_hosting(key, hosting);
  key.add(Snapshot(install_prefix() / "share/agon/tools", {}).hash());
  std::vector<std::string> commands;
  std::vector<std::string> titles;
  for (const Language* language : order.agent->recipe.uses) {
    if (!language->warm.empty() && !toolchain_of(*language).programs.empty()) {
      step.languages.push_back(language);
      key.add(stamp_of(*language));
      commands.push_back(shell_line(language->warm));
      titles.push_back(language->title);
    }
  }
  if (commands.empty()) {
    return step.cache;
  }
  step.launch.command = {"/bin/sh", "-c", join(commands, " && ")};
  const auto fill = [&](const fs::path& folder) {
    report::info(fmt::format("Preparing the toolchain for {}; this is done once", join(titles)));
    step.saved_cache = folder / "cache";
    create_folders(step.folder = folder / "work");
    try {
      run_step(step, hosting);
    } catch (const InputError& error) {
      throw HostError(
          fmt::format("the toolchain for {} does not work: {}", join(titles), error.what()));
    }
  };
  return cached_folder("warm-" + key.hex(), fill) / "cache";
}

}  // namespace

int parallel_builds() {
  return std::clamp(static_cast<int>(host_memory_mb() / kMemoryMegabytes), 1, host_cores());
}

std::string common_build_stamp(const Hosting& hosting) {
  Hasher hasher;
  add_hosting(hasher, hosting);
  for (const fs::path& part : kSdkParts) {
    const fs::path path = install_prefix() / part;
    hasher.add(fs::exists(path) ? Snapshot(real_path(path), {}).hash() : "");
  }
  for (const fs::path& mount : hosting.mounts) {
    hasher.add(change_stamp(mount));
  }
  return hasher.hex();
}

fs::path build_agent(const BuildOrder& order, const Hosting& hosting,
                     const std::string& common_stamp) {
  const Agent& agent = *order.agent;
  BuildStep step{order.launch, agent.recipe.uses, order.sources};
  step.launch.command = agent.recipe.build;
  step.launch.variables["AGON_MAIN"] = agent.recipe.main;
  step.limit_ms = hosting.build_ms;
  Hasher hasher;
  hasher.add(common_stamp);
  for (const Language* language : agent.recipe.uses) {
    hasher.add(stamp_of(*language));
  }
  for (const Mount& each : order.launch.mounts) {
    hasher.add(each.source.string());
  }
  const std::string setting = hasher.hex();
  const auto key_of = [&](std::string_view kind, std::string_view content,
                          std::string_view source) {
    return fmt::format("{}-{}", kind, Hasher().add(setting).add(content).add(source).hex());
  };
  const std::string content = agent.files_hash + join(agent.recipe.build, "\n");
  std::string key = key_of("built", content, "");
  if (const auto built = find_cached(key)) {
    return *built;
  }
  Fd lock;
  if (order.is_incremental || !hosting.sandbox) {
    const std::string source = agent.source;
    const fs::path state =
        cached_folder(key_of("caches", "", source), [](const fs::path& /*folder*/) {});
    lock = lock_file(state / "lock", /*wait=*/true);
    step.saved_cache = state / "cache";
    // An earlier version of this agent has written that cache. So the result is only for this path.
    if (fs::exists(step.saved_cache)) {
      step.cache = step.saved_cache;
      key = key_of("built", content, source);
    }
  }
  return cached_folder(key, [&](const fs::path& folder) {
    step.cache = step.cache.empty() ? warm_cache(order, hosting) : step.cache;
    step.folder = folder;
    report::info(fmt::format("Building {}", agent.name));
    run_step(step, hosting);
  });
}

}  // namespace agon::judge
