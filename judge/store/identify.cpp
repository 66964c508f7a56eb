#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/detect.hpp"
#include "judge/store/identify.hpp"
#include "judge/store/intake.hpp"
#include "judge/store/roles.hpp"

#include <set>

namespace agon::judge {
namespace {

std::string hash_with_parameters(const Agent& agent) {
  Hasher hasher;
  hasher.add(agent.files_hash);
  for (const auto& [key, value] : agent.parameters) {
    hasher.add(key).add(key == "file" ? Snapshot(value, {}).hash() : value);
  }
  return hasher.hex();
}

void read_contestant(Agent& agent, const Languages& languages, const Hosting& hosting,
                     const fs::path& results) {
  try {
    agent.files = open_submission(agent.source, hosting.encoding, [&](const fs::path& folder) {
      return is_agent_top(folder, languages) || has_roles(folder, languages);
    });
    agent.recipe = detect_recipe(agent.files, languages);
  } catch (const InputError& error) {
    agent.failure = error.what();
  }
  try {
    agent.files_hash = snapshot_of(agent, results).hash();
  } catch (const InputError& error) {
    agent.failure = error.what();
    return;
  }
  agent.hash = agent.parameters.empty() ? agent.files_hash : hash_with_parameters(agent);
}

void read_reference(Agent& agent) {
  agent.files_hash = Snapshot(agent.source, {}).hash();
  const auto ask = [&] {
    if (const Json described = describe_reference(agent); described.contains("lacking")) {
      throw InputError(fmt::format("{}: {}", agent.name, string_field(described, "lacking")));
    }
    return "yes";
  };
  if (agent.parameters.empty()) {
    cached_text("needs no parameter " + agent.files_hash, ask);
  } else {
    ask();
  }
  agent.hash = hash_with_parameters(agent);
  agent.recipe.is_script = true;
}

/// Gives an agent the name in its agent.toml, unless another submission has that name or asks for
/// it.
void apply_requested_names(std::vector<Agent>& agents) {
  std::map<std::string, std::set<fs::path>> owners;
  const auto asks = [](const Agent& agent) {
    return !agent.named_by_user && !agent.is_from_git && !agent.recipe.name.empty();
  };
  for (const Agent& agent : agents) {
    owners[lower_case(agent.name)].insert(agent.source);
    if (asks(agent)) {
      owners[lower_case(agent.recipe.name)].insert(agent.source);
    }
  }
  for (Agent& agent : agents) {
    if (!asks(agent) || agent.recipe.name == agent.name) {
      continue;
    }
    if (owners.at(lower_case(agent.recipe.name)).size() == 1) {
      const std::string parameters = join(parameter_words(agent.parameters), ",");
      agent.name = agent.recipe.name + (parameters.empty() ? "" : ':' + parameters);
    } else {
      report::warning(fmt::format(
          "{} asks for the name {}, and so does another agent. It keeps the name of its folder",
          agent.name, excerpt(agent.recipe.name)));
    }
  }
}

void make_names_unique(std::vector<Agent>& agents) {
  const std::vector<std::string> names = list_of(agents, &Agent::name);
  const std::set<std::string> wanted(names.begin(), names.end());
  std::set<std::string> taken;
  std::map<std::string, int> numbers;
  for (Agent& agent : agents) {
    const std::string stem = agent.name;
    while (taken.contains(agent.name) || (agent.name != stem && wanted.contains(agent.name))) {
      agent.name = fmt::format("{}-{}", stem, 2 + numbers[stem]++);
    }
    taken.insert(agent.name);
  }
}

}  // namespace

Snapshot snapshot_of(const Agent& agent, const fs::path& results) {
  std::vector<fs::path> excluded = agent.recipe.left_out;
  if (!results.empty()) {
    excluded.push_back(real_path(results));
  }
  return {agent.files, excluded};
}

std::vector<Agent> identify_agents(const std::string& game, const std::vector<std::string>& specs,
                                   const Hosting& hosting, const fs::path& results,
                                   const fs::path& base) {
  require_range("the number of agents", std::ssize(specs), 0, kMaxAgents);
  std::vector<Agent> agents =
      list_of(specs, [&](const std::string& spec) { return parse_agent(game, spec, base); });
  for (Agent& agent : agents) {
    agent.name = readable_name(agent.name, hosting.encoding);
    agent.files = agent.source;
    if (agent.kind == Agent::Kind::reference) {
      read_reference(agent);
    } else if (agent.is_process()) {
      read_contestant(agent, languages_of(hosting), hosting, results);
    }
  }
  apply_requested_names(agents);
  make_names_unique(agents);
  return agents;
}

}  // namespace agon::judge
