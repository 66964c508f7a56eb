#include "judge/store/detect.hpp"
#include "judge/store/identify.hpp"
#include "judge/store/intake.hpp"
#include "judge/store/manifest.hpp"
#include "judge/store/roles.hpp"

#include <agon/settings.hpp>

namespace agon::judge {

bool has_roles(const fs::path& folder, const Languages& languages) {
  return fs::is_directory(fs::symlink_status(folder / "roles")) && !is_agent_top(folder, languages);
}

void prepare_roles(Agent& entrant, const Hosting& hosting, const Limits& limits,
                   const fs::path& results, Use use, const fs::path& game_files) {
  constexpr int kMaxRoles = 8;
  const auto entries = visible_entries(entrant.files / "roles");
  require_range("the number of programs in roles/", std::ssize(entries), 1, kMaxRoles);
  std::vector<Agent> roles;
  for (const fs::path& path : entries) {
    Agent& role = roles.emplace_back(
        Agent{.kind = fs::is_directory(path) ? Agent::Kind::folder : Agent::Kind::file,
              .name = fmt::format("{}/{}", entrant.name, lower_case(path.stem().string())),
              .source = path,
              .files = path});
    try {
      role.recipe = detect_recipe(path, languages_of(hosting));
      role.hash = role.files_hash = snapshot_of(role, results).hash();
      role.failure = role.recipe.has_roles ? "a role cannot have roles of its own" : "";
    } catch (const InputError& error) {
      role.failure = error.what();
    }
  }
  prepare_agents(roles, hosting, limits, results, use, game_files);
  for (Agent& role : roles) {
    if (!role.failure.empty()) {
      throw InputError(
          fmt::format("roles/{}: {}", printable(role.files.filename().string()), role.failure));
    }
    role.launch.hidden = entrant.launch.hidden;
  }
  entrant.roles = std::move(roles);
}

Agent in_role(Agent entrant, const std::string& role) {
  if (entrant.roles.empty()) {
    return entrant;
  }
  const auto found = std::ranges::find_if(
      entrant.roles, [&](const Agent& each) { return each.name.ends_with('/' + role); });
  if (found == entrant.roles.end()) {
    entrant.failure = role.empty()
                          ? "it has a program for each role, and this game has no roles"
                          : fmt::format(
                                "it has no program for the role {0}. Add roles/{0}.py, or a "
                                "folder roles/{0}",
                                role);
    return entrant;
  }
  // The entrant has no program of its own, so its command is only its parameters.
  add_arguments(found->launch.command, entrant.launch.command);
  entrant.launch = found->launch;
  entrant.recipe = found->recipe;
  entrant.staged = found->staged;
  entrant.staged_entries = found->staged_entries;
  return entrant;
}

}  // namespace agon::judge
