#include "judge/event/ladder/ladder.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/copies.hpp"

namespace agon::judge::ladder {
namespace {

/// The AGENT argument `typed`, with @REV after its path.
std::string at_revision(const std::string& game, const std::string& typed,
                        const std::string& revision) {
  const Agent agent = parse_agent(game, typed);
  return fmt::format("{}{}@{}:{}", agent.named_by_user ? agent.name + '=' : "",
                     agent.source.string(), revision, join(parameter_words(agent.parameters), ","));
}

}  // namespace

std::vector<std::string> add_to_league(const Ladder& ladder, const std::vector<std::string>& agents,
                                       const std::optional<std::string>& revision) {
  const MatchSettings& settings = ladder.settings();
  const auto words = list_of(agents, [&](const std::string& word) {
    return revision ? at_revision(settings.game->agent_home(), word, *revision) : word;
  });
  std::vector<Agent> identified =
      identify_agents(settings.game->agent_home(), words, settings.hosting, ladder.folder());
  require_playable(identified, settings, ladder.folder());
  for (Agent& agent : identified) {
    copy_agent(agent, ladder.folder());
  }
  std::vector<std::string> names;
  Database database = ladder.open();
  database.transaction([&] {
    for (const Agent& agent : identified) {
      // A folder that is added again after an edit is the usual case, so it gets the next number.
      std::string name = agent.name;
      for (int number = 2; !agent.named_by_user &&
                           database.number("SELECT id FROM versions WHERE name = ?", {name}) > 0;
           ++number) {
        name = fmt::format("{}-{}", agent.name, number);
      }
      add_version(database, {.name = name, .team = name}, parse_json(agent.copy_record));
      names.push_back(name);
    }
  });
  return names;
}

}  // namespace agon::judge::ladder
