#include "judge/event/ladder/league.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/copies.hpp"

namespace agon::judge::ladder {
namespace {

std::string git(const fs::path& folder, Command words) {
  words.insert(words.begin(), {"git", "-C", folder});
  const Captured answer = capture(words);
  if (!answer.status.is_success()) {
    throw InputError(
        fmt::format("git cannot give that revision of {}: {}", folder.string(), trim(answer.err)));
  }
  return std::string(trim(answer.out));
}

/// Copies the agent `typed`, as it was at a git revision, into the cache. Returns the AGENT
/// argument that names the copy.
std::string at_revision(const std::string& game, const std::string& typed,
                        const std::string& revision) {
  const Agent agent = parse_agent(game, typed);
  if (agent.kind != Agent::Kind::folder && agent.kind != Agent::Kind::file) {
    throw InputError(
        fmt::format("--revision takes a file or a folder in a git repository, and {} is neither",
                    excerpt(typed)));
  }
  const bool is_folder = agent.kind == Agent::Kind::folder;
  const fs::path folder = is_folder ? agent.source : agent.source.parent_path();
  const std::string commit =
      git(folder, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
  const fs::path copy = cached_folder(
      "git-" + Hasher().add(commit).add(agent.source.string()).hex(), [&](const fs::path& target) {
        git(folder, {"archive", "--output", target / "files.tar", commit, "--",
                     is_folder ? "." : agent.source.filename()});
        create_folders(target / "files");
        unpack_archive(target / "files.tar", target / "files", "",
                       {kMaxAgentBytes, kMaxAgentFiles});
        fs::remove(target / "files.tar");
      });
  constexpr int kShortCommit = 7;
  return fmt::format(
      "{}={}{}{}",
      agent.named_by_user ? agent.name
                          : fmt::format("{}-{}", agent.name, commit.substr(0, kShortCommit)),
      (is_folder ? copy / "files" : copy / "files" / agent.source.filename()).string(),
      agent.parameters.empty() ? "" : ":", join(parameter_words(agent.parameters), ","));
}

}  // namespace

std::vector<std::string> add_to_league(const Ladder& ladder, const std::vector<std::string>& agents,
                                       const std::optional<std::string>& revision) {
  const MatchSettings& settings = ladder.settings();
  std::vector<std::string> words = agents;
  for (std::string& word : words) {
    word = revision ? at_revision(settings.game->agent_home(), word, *revision) : word;
  }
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
