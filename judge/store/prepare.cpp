#include "judge/platform/places.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/sandbox/bubblewrap.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/build.hpp"
#include "judge/store/manifest.hpp"
#include "judge/store/prepare.hpp"
#include "judge/store/pythons.hpp"
#include "judge/store/snapshot.hpp"
#include "judge/store/toolchains.hpp"

#include <set>

namespace agon::judge {
namespace {

const fs::path kDataFolder = "/agon/data";

std::vector<fs::path> excluded_from_copies(const fs::path& results) {
  return results.empty() ? std::vector<fs::path>{} : std::vector{real_path(results)};
}

void read_contestant(Agent& agent, const fs::path& results) {
  try {
    agent.hash = Snapshot(agent.source, excluded_from_copies(results)).hash();
    if (agent.kind == Agent::Kind::file) {
      agent.run = interpreter_of(agent.source);
      return;
    }
    Manifest manifest = read_manifest(agent.source);
    agent.run = std::move(manifest.run);
    agent.build = std::move(manifest.build);
    agent.protocol = manifest.protocol;
    if (!agent.named_by_user && !manifest.name.empty()) {
      agent.name = manifest.name;
    }
  } catch (const InputError& error) {
    agent.failure = error.what();
  }
}

void read_reference(Agent& agent) {
  const std::string program = Snapshot(agent.source, {}).hash();
  const auto ask = [&] {
    if (const Json described = describe_reference(agent); described.contains("lacking")) {
      throw InputError(fmt::format("{}: {}", agent.name, string_field(described, "lacking")));
    }
    return "yes";
  };
  if (agent.parameters.empty()) {
    remembered("needs no parameter " + program, ask);
  } else {
    ask();
  }
  Hasher hasher;
  hasher.add(program);
  for (const auto& [key, value] : agent.parameters) {
    hasher.add(key).add(key == "file" ? Snapshot(value, {}).hash() : value);
  }
  agent.hash = hasher.hex();
}

void make_names_unique(std::vector<Agent>& agents) {
  std::set<std::string> wanted;
  for (const Agent& agent : agents) {
    wanted.insert(agent.name);
  }
  std::set<std::string> taken;
  for (Agent& agent : agents) {
    const std::string stem = agent.name;
    for (int number = 2;
         taken.contains(agent.name) || (agent.name != stem && wanted.contains(agent.name));
         ++number) {
      agent.name = fmt::format("{}-{}", stem, number);
    }
    taken.insert(agent.name);
  }
}

class Preparer {
 public:
  Preparer(const std::vector<Agent>& agents, const Hosting& hosting, const Limits& limits,
           const fs::path& results)
      : hosting_(&hosting),
        excluded_(excluded_from_copies(results)),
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
    private_ = excluded_;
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

  void prepare(Agent& agent) const {
    Launch& launch = agent.launch = common_;
    if (!agent.run.empty()) {
      require_interpreter(agent.run);
      add_toolchains(launch, imports_sdk(agent.source));
    }
    try {
      const fs::path home = stage(agent);
      const fs::path seen = launch.sandboxed ? kAgentFolder : home;
      launch.mounts.push_back({home, kAgentFolder});
      launch.folder =
          launch.sandboxed || agent.kind == Agent::Kind::folder ? seen : fs::current_path();
      launch.command = agent.run;
      if (agent.kind != Agent::Kind::folder) {
        launch.command.push_back(seen / agent.source.filename());
      }
      add_parameters(agent);
    } catch (const InputError& error) {
      agent.failure = error.what();
    }
  }

 private:
  void mount(Launch& launch, const fs::path& path) const {
    const fs::path source = real_path(path);
    for (const fs::path& secret : private_) {
      if (is_within(secret, source) ||
          (!excluded_.empty() && is_within(source, excluded_.front()))) {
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
    if (!is_system_path(path)) {
      launch.mounts.push_back({source, path});
    }
  }

  void add_toolchains(Launch& launch, bool for_sdk) const {
    if (!launch.sandboxed) {
      if (for_sdk) {
        launch.variables.merge(variables_for(sdk_python()));
      }
      return;
    }
    const Toolchains& toolchains = for_sdk ? sdk_toolchains() : host_toolchains();
    for (const fs::path& path : toolchains.paths) {
      mount(launch, path);
    }
    std::vector<std::string> bins = toolchains.bins;
    bins.push_back(launch.variables["PATH"]);
    launch.variables["PATH"] = join(bins, ":");
    if (!toolchains.python_packages.empty()) {
      launch.variables["PYTHONPATH"] = toolchains.python_packages;
    }
  }

  /// An agent cannot be blamed for a language that the host lacks.
  static void require_interpreter(const Command& run) {
    const bool wrapped = run.size() > 1 && (run[0] == "/bin/sh" || run[0] == "/usr/bin/env");
    const std::string program(wrapped ? split(trim(run.back()), ' ').front() : run.front());
    if ((program == "python3" || program == "node" || program == "java") &&
        !find_program(program)) {
      throw HostError(
          fmt::format("an agent needs {}, which is not on the PATH. Install it", program));
    }
  }

  [[nodiscard]] fs::path copy_of(const fs::path& source) const {
    const Snapshot snapshot(source, excluded_);
    return cached_folder(snapshot.hash(),
                         [&](const fs::path& folder) { snapshot.copy_to(folder); });
  }

  /// The folder that holds the agent's files, ready to run.
  [[nodiscard]] fs::path stage(const Agent& agent) const {
    if (agent.build.empty()) {
      if (hosting_->sandbox || (agent.run.empty() && (fs::status(agent.source).permissions() &
                                                      fs::perms::owner_exec) == fs::perms::none)) {
        return copy_of(agent.source);
      }
      return agent.kind == Agent::Kind::folder ? agent.source : agent.source.parent_path();
    }
    Launch build = agent.launch;
    build.command = agent.build;
    Hasher key;
    key.add(agent.hash).add(sdk_version_stamp()).add(build.sandboxed ? "sandboxed" : "open");
    for (const Mount& each : build.mounts) {
      key.add(each.source.string());
    }
    return cached_folder(key.hex(), [&](const fs::path& folder) {
      report::info(fmt::format("Building {}", agent.name));
      Snapshot(agent.source, excluded_).copy_to(folder);
      run_build(build, folder, hosting_->build_ms);
    });
  }

  void add_parameters(Agent& agent) const {
    Assignments parameters = agent.parameters;
    if (const auto file = parameters.find("file"); file != parameters.end() && hosting_->sandbox) {
      agent.launch.mounts.push_back({copy_of(file->second), kDataFolder});
      file->second = kDataFolder / fs::path(file->second).filename();
    }
    std::ranges::move(parameter_words(parameters), std::back_inserter(agent.launch.command));
  }

  const Hosting* hosting_;
  std::vector<fs::path> excluded_;
  std::vector<fs::path> private_;
  Launch common_;
};

}  // namespace

std::vector<Agent> identify_agents(const std::string& game, const std::vector<std::string>& specs,
                                   const fs::path& results, const fs::path& base) {
  std::vector<Agent> agents;
  agents.reserve(specs.size());
  for (const std::string& spec : specs) {
    agents.push_back(parse_agent(game, spec, base));
  }
  for (Agent& agent : agents) {
    if (agent.kind == Agent::Kind::reference) {
      read_reference(agent);
    } else if (agent.is_process()) {
      read_contestant(agent, results);
    }
  }
  make_names_unique(agents);
  return agents;
}

void prepare_agents(std::vector<Agent>& agents, const Hosting& hosting, const Limits& limits,
                    const fs::path& results) {
  const Preparer preparer(agents, hosting, limits, results);
  for (Agent& agent : agents) {
    if (agent.is_process() && agent.failure.empty()) {
      preparer.prepare(agent);
    }
  }
}

std::vector<Agent> ready_agents(const std::string& game, const std::vector<std::string>& specs,
                                const Hosting& hosting, const Limits& limits,
                                const fs::path& results) {
  std::vector<Agent> agents = identify_agents(game, specs, results);
  const auto require_no_failure = [&] {
    for (const Agent& agent : agents) {
      if (!agent.failure.empty()) {
        throw InputError(fmt::format("{}: {}", agent.name, agent.failure));
      }
    }
  };
  require_no_failure();
  prepare_agents(agents, hosting, limits, results);
  require_no_failure();
  return agents;
}

void add_arguments(Command& command, const Command& words) {
  if (command.size() == 3 && command[0] == "/bin/sh" && command[1] == "-c") {
    command[2] = fmt::format("{} \"$@\"", trim(command[2]));
    command.emplace_back("sh");
  }
  command.insert(command.end(), words.begin(), words.end());
}

Agent with_parameters(Agent agent, const Assignments& values) {
  std::erase_if(agent.launch.command, [&](const std::string& word) {
    const std::size_t equals = word.find('=');
    const bool is_script =
        !agent.run.empty() && agent.run[0] == "/bin/sh" && word == agent.run.back();
    return equals != std::string::npos && !is_script && values.contains(word.substr(0, equals));
  });
  add_arguments(agent.launch.command, parameter_words(values));
  return agent;
}

}  // namespace agon::judge
