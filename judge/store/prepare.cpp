#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/player/run_program.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/build.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/launch_builder.hpp"
#include "judge/store/manifest.hpp"
#include "judge/store/prepare.hpp"
#include "judge/store/pythons.hpp"
#include "judge/store/roles.hpp"
#include "judge/store/trust.hpp"

#include <agon/threads/parallel.hpp>

namespace agon::judge {
namespace {

const fs::path kDataFolder = "/agon/data";
constexpr std::size_t kMaxLinkedNeighbours = 256;

/// The copy of `files` in the cache. `hash` is what they were found to hold before.
fs::path copy_of(const Snapshot& files, const std::string& hash, const std::string& key) {
  return cached_folder(key, [&](const fs::path& folder) {
    files.copy_to(folder);
    const Snapshot copy(folder, {});
    if (copy.hash() != hash) {
      throw HostError(
          "an agent's files changed while they were being copied. Run the command again");
    }
    copy.convert_windows_scripts();
  });
}

/// Outside the sandbox a script may use the files beside it, so they appear beside its copy too.
void link_neighbours(const fs::path& script, const fs::path& copy) {
  std::error_code ignored;
  const std::vector<fs::directory_entry> neighbours(
      fs::directory_iterator(script.parent_path(), ignored), {});
  for (const fs::path& each : neighbours.size() <= kMaxLinkedNeighbours
                                  ? neighbours
                                  : std::vector<fs::directory_entry>()) {
    fs::create_symlink(each, copy / each.filename(), ignored);
  }
}

/// The folder that holds the agent's files before any build.
fs::path stage(Agent& agent, bool sandboxed, const fs::path& results, Use use) {
  const Snapshot files = snapshot_of(agent, results);
  const bool is_reference = agent.kind == Agent::Kind::reference;
  const bool runs_open = !sandboxed && agent.recipe.build.empty();
  const bool lacks_permission =
      agent.recipe.run.empty() &&
      (fs::status(agent.files).permissions() & fs::perms::owner_exec) == fs::perms::none;
  if (runs_open && (use == Use::one_match || is_reference) && !agent.is_from_git &&
      is_within(agent.files, agent.source) && !lacks_permission && !files.has_windows_scripts()) {
    return agent.recipe.is_script ? agent.files.parent_path() : agent.files;
  }
  const std::string hash = is_reference ? files.hash() : agent.files_hash;
  // An agent outside the sandbox can write into its copy, so no other may share that one.
  agent.staged = copy_of(
      files, hash,
      runs_open ? "open-" + Hasher().add(hash).add(agent.source.string()).hex() : "copy-" + hash);
  agent.staged_entries = runs_open ? files.size() : count_entries(agent.staged);
  if (runs_open && agent.recipe.is_script) {
    link_neighbours(agent.files, agent.staged);
  }
  return agent.staged;
}

/// Python looks for modules in a script's own folder first. So a script called random.py would be
/// imported in place of the standard module, by itself, by NumPy and by the scripts beside it.
bool hides_standard_module(const fs::path& script, const fs::path& home) {
  const std::set<std::string> standard{"copy",   "json",   "math", "numbers", "queue", "select",
                                       "signal", "string", "test", "time",    "token", "types"};
  return script.extension().string().starts_with(".py") &&
         (standard.contains(script.stem()) || fs::exists(home / "random.py"));
}

void complete_launch(Agent& agent, const fs::path& home) {
  Launch& launch = agent.launch;
  const fs::path seen = launch.sandboxed ? kAgentFolder : home;
  launch.mounts.push_back(
      {home, kAgentFolder,
       agent.kind == Agent::Kind::reference ? 0 : init::kCopiedMegabytes + kWorkMegabytes});
  launch.folder = launch.sandboxed || !agent.recipe.is_script ? seen : fs::current_path();
  launch.command = agent.recipe.run;
  if (agent.recipe.is_script && !launch.command.empty() &&
      hides_standard_module(agent.files, home)) {
    launch.command.insert(launch.command.end(),
                          {"-c",
                           "import sys; del sys.path[0], sys.argv[0]; import os, runpy; "
                           "sys.path.append(os.path.dirname(sys.argv[0])); "
                           "runpy.run_path(sys.argv[0], None, '__main__')"});
  }
  if (agent.recipe.is_script) {
    launch.command.push_back(seen / agent.files.filename());
  }
  if (const fs::path packages = fs::path(init::kBuildOutput) / "packages";
      !agent.recipe.build.empty() && fs::exists(fs::symlink_status(home / packages))) {
    add_to_python_path(launch, seen / packages, ImportOrder::first);
  }
  if (const fs::path note = home / init::kBuildOutput / "started";
      !agent.recipe.build.empty() && is_within(real_path(note), real_path(home)) &&
      fs::is_regular_file(note)) {
    agent.recipe.started = trim(read_all(open_file(note), kMaxNoteBytes));
  }
  Assignments parameters = agent.parameters;
  if (const auto file = parameters.find("file"); file != parameters.end() && launch.sandboxed) {
    const Snapshot data(file->second, {});
    launch.mounts.push_back({copy_of(data, data.hash(), "copy-" + data.hash()), kDataFolder});
    file->second = kDataFolder / fs::path(file->second).filename();
  }
  // These come last, so that a "file" in a stranger's agent.toml is only a word, and mounts
  // nothing.
  parameters.insert(agent.recipe.parameters.begin(), agent.recipe.parameters.end());
  if (!parameters.empty()) {
    add_arguments(launch.command, parameter_words(parameters));
  }
}

/// Runs `work`, and records a fault of the agent's files as its `failure`.
template <class Work>
void unless_failed(Agent& agent, Work work) {
  try {
    if (agent.is_process() && agent.failure.empty()) {
      work();
    }
  } catch (const InputError& error) {
    agent.failure = error.what();
    agent.has_build_failed = dynamic_cast<const BuildError*>(&error) != nullptr;
  }
}

}  // namespace

void prepare_agents(std::vector<Agent>& agents, const Hosting& hosting, const Limits& limits,
                    const fs::path& results, Use use, const fs::path& game_files) {
  require_trust(hosting);
  LaunchBuilder launches(agents, hosting, limits, results, game_files);
  // All are copied before the first build, so that an edit during the builds changes nothing.
  std::vector<fs::path> homes(agents.size());
  for (std::size_t i = 0; i < agents.size(); ++i) {
    unless_failed(agents[i], [&] { homes[i] = stage(agents[i], hosting.sandbox, results, use); });
  }
  std::vector<std::pair<std::size_t, BuildOrder>> orders;
  for (std::size_t i = 0; i < agents.size(); ++i) {
    Agent& agent = agents[i];
    try {
      agent.launch = homes[i].empty() ? Launch() : launches.launch_for(agent);
    } catch (const MissingToolchain& missing) {
      if (use != Use::survey) {
        throw;
      }
      agent.failure = missing.what();
    }
    if (agent.failure.empty() && !agent.recipe.build.empty()) {
      orders.push_back(
          {i, {&agent, homes[i], agent.launch, use == Use::one_match || use == Use::series}});
      if (hosting.sandbox && !hosting.packages.empty()) {
        launches.mount(orders.back().second.launch, hosting.packages);
      }
    }
  }
  const std::string stamp = orders.empty() ? "" : common_build_stamp(hosting);
  parallel_for(static_cast<int>(orders.size()), parallel_builds(), [&](int number) {
    const std::size_t i = orders[number].first;
    unless_failed(agents[i], [&] {
      agents[i].staged = homes[i] = build_agent(orders[number].second, hosting, stamp);
      agents[i].staged_entries =
          hosting.sandbox ? count_entries(homes[i]) : agents[i].staged_entries;
    });
  });
  for (std::size_t i = 0; i < agents.size(); ++i) {
    unless_failed(agents[i], [&] { complete_launch(agents[i], homes[i]); });
    if (agents[i].recipe.has_roles) {
      unless_failed(agents[i],
                    [&] { prepare_roles(agents[i], hosting, limits, results, use, game_files); });
    }
  }
}

std::vector<Agent> ready_agents(const std::string& game, const std::vector<std::string>& specs,
                                const Hosting& hosting, const Limits& limits,
                                const fs::path& results, Use use, const fs::path& game_files) {
  std::vector<Agent> agents = identify_agents(game, specs, hosting, results);
  const auto require_no_failure = [&] {
    for (const Agent& agent : agents) {
      agent.throw_if_failed(agent.name);
    }
  };
  require_limited_agents(agents, hosting);
  require_no_failure();
  prepare_agents(agents, hosting, limits, results, use, game_files);
  require_no_failure();
  for (const Agent& agent : agents) {
    if (!agent.recipe.started.empty()) {
      report::info(printable(fmt::format("{} starts with {}", agent.name, agent.recipe.started)));
    }
  }
  return agents;
}

void require_limited_agents(const std::vector<Agent>& agents, const Hosting& hosting) {
  const std::vector<std::string> names = list_of(agents, &Agent::name);
  for (const auto& limited : hosting.agent_limits) {
    with_error_prefix("--agent-limit", [&] { require_choice("agent", limited.first, names); });
  }
}

void require_intact(const Agent& agent) {
  if (agent.failure.empty() && !agent.staged.empty() &&
      count_entries(agent.staged) < agent.staged_entries) {
    throw HostError(
        fmt::format("files of {} have gone from the cache in {}. Keep cleaners away from it, or "
                    "set AGON_CACHE; the next run restores the files",
                    agent.name, cache_folder().string()));
  }
}

Agent with_parameters(Agent agent, const Assignments& values) {
  std::erase_if(agent.launch.command, [&](const std::string& word) {
    const std::size_t equals = word.find('=');
    const bool is_script = !agent.recipe.run.empty() && agent.recipe.run[0] == "/bin/sh" &&
                           word.starts_with(trim(agent.recipe.run.back()));
    return equals != std::string::npos && !is_script && values.contains(word.substr(0, equals));
  });
  add_arguments(agent.launch.command, parameter_words(values));
  return agent;
}

Description describe(const Agent& agent, const Limits& limits) {
  Launch launch = agent.launch;
  add_arguments(launch.command, {"--describe"});
  std::string output;
  const Response end = run_program(launch, limits, limits.start_ms, {[&](std::string_view text) {
                                     output += text.substr(0, kMaxLineBytes - output.size());
                                   }});
  for (const std::string_view line : split(output, '\n')) {
    try {
      if (Json json = parse_json(line); has_field(json, "parameters")) {
        return {std::move(json)};
      }
    } catch (const InputError&) {
      continue;  // The agent may print other lines too.
    }
  }
  return {nullptr,
          end.verdict == Verdict::crash ? std::string(tail(trim(output), kMaxNoteBytes)) : ""};
}

void require_known_parameters(const std::vector<Agent>& agents, const Hosting& hosting,
                              const Limits& limits, const fs::path& results,
                              const fs::path& game_files) {
  for (const Agent& agent : agents) {
    if (agent.parameters.empty() || agent.kind == Agent::Kind::reference ||
        !agent.failure.empty() || agent.recipe.has_roles ||
        agent.recipe.protocol != kDefaultProtocol) {
      continue;
    }
    if (const std::string refusal = describe(agent, limits).refusal; !refusal.empty()) {
      // An agent that is not on an SDK may refuse --describe itself.
      std::vector<Agent> plain{agent};
      plain[0].parameters.clear();
      prepare_agents(plain, hosting, limits, results, Use::event, game_files);
      if (plain[0].failure.empty() && !describe(plain[0], limits).json.is_null()) {
        throw InputError(fmt::format("{} refuses its parameters: {}", agent.name, refusal));
      }
    }
  }
}

}  // namespace agon::judge
