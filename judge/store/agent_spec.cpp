#include "judge/platform/archive.hpp"
#include "judge/platform/locations.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/revision.hpp"

#include <algorithm>

namespace agon::judge {
namespace {

fs::path reference_folder(const std::string& game) {
  return install_prefix() / "libexec/agon/agents" / game;
}

fs::path path_with_stem(const fs::path& folder, const std::string& stem) {
  std::vector<fs::path> found;
  std::ranges::copy_if(list_folder(folder), std::back_inserter(found),
                       [&](const fs::path& path) { return path.stem() == stem; });
  return std::ranges::min(found);
}

int parse_port(std::string_view text) {
  const auto port = parse_number<std::uint16_t>(text);
  if (!port) {
    throw InputError(
        fmt::format("the port in tcp:PORT is a number from 0 to 65535, not {}", excerpt(text)));
  }
  return *port;
}

Assignments parse_parameters(std::string_view text, const fs::path& base) {
  const auto words = split(text, ',');
  Assignments parameters = parse_assignments({words.begin(), words.end()});
  if (const auto file = parameters.find("file"); file != parameters.end()) {
    file->second = real_path(base / file->second);
  }
  return parameters;
}

void find_on_disk(Agent& agent, const std::string& game, const std::string& word,
                  const fs::path& base) {
  const fs::path path = base / word;
  std::error_code error;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, error);
  if (word.empty() || !fs::exists(status)) {
    if (word.find_first_of("/\\.") < word.find(':') || fs::path(word).has_root_name() ||
        fs::is_symlink(path, ignored)) {
      throw InputError(fmt::format("no agent at {}: {}", path.string(), error.message()));
    }
    if (fs::is_empty(reference_folder(game), ignored)) {
      throw InputError(fmt::format(
          "the reference agents of {} are not built yet. Run `./dev build` in Agon's checkout",
          game));
    }
    std::vector<std::string> choices = reference_agents(game);
    choices.emplace_back("tcp");
    throw InputError(unknown_choice_message("agent", split(word, ':').front(), choices) +
                     ", or the path of a program or folder");
  }
  if (!fs::is_directory(status) && !fs::is_regular_file(status)) {
    throw InputError(
        fmt::format("{} is neither a file nor a folder, so it cannot be an agent", path.string()));
  }
  agent.source = real_path(path);
  // The name comes from the path as typed, which may be a link.
  fs::path typed = fs::absolute(path).lexically_normal();
  typed = typed.has_filename() ? typed : typed.parent_path();
  if (typed.filename() == "agent.toml") {
    agent.source = real_path(typed = typed.parent_path());
  }
  agent.kind = fs::is_directory(agent.source) ? Agent::Kind::folder : Agent::Kind::file;
  agent.name = agent.kind == Agent::Kind::folder ? typed.filename().string()
                                                 : archive_stem(typed).value_or(typed.stem());
}

/// Where the parameters begin in PATH:KEY=VALUE,...: at the colon after the longest path that
/// exists, or after PATH@REV. A word that is a path as it stands has none.
std::size_t parameters_colon(const std::string& word, const fs::path& base) {
  std::error_code ignored;
  if (fs::exists(fs::symlink_status(base / word, ignored))) {
    return std::string::npos;
  }
  std::size_t colon = word.rfind(':');
  while (colon != std::string::npos && colon > 0 &&
         !fs::exists(base / word.substr(0, colon), ignored)) {
    colon = word.rfind(':', colon - 1);
  }
  return colon == 0 || colon == std::string::npos ? word.find(':', word.rfind('@', word.find('=')))
                                                  : colon;
}

void add_own_parameters(Agent& agent, const std::string& text, const fs::path& base) {
  agent.parameters = text.empty() ? Assignments{} : parse_parameters(text, base);
  agent.name += text.empty() ? "" : ':' + text;
}

}  // namespace

std::vector<std::string> reference_agents(const std::string& game) {
  std::vector<std::string> names;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(reference_folder(game), none)) {
    if (const std::string name = entry.path().stem(); name[0] != '.' && name[0] != '_') {
      names.push_back(name);
    }
  }
  if (is_exhaustion(error_number_of(none))) {
    throw HostError("cannot list the reference agents", error_number_of(none));
  }
  std::ranges::sort(names);
  return names;
}

Command parameter_words(const Assignments& parameters) {
  return list_of(parameters, [](const auto& each) { return each.first + '=' + each.second; });
}

Json describe_reference(const Agent& agent) {
  Command command = parameter_words(agent.parameters);
  command.insert(command.begin(), {agent.source, "--describe"});
  const Captured answer = capture(command);
  if (answer.status.code == kExitBadInput) {
    throw InputError(fmt::format("{}: {}", agent.source.filename().string(), trim(answer.err)));
  }
  if (!answer.status.is_success()) {
    throw HostError(
        fmt::format("{} {}: {}", agent.source.string(), answer.status.text(), trim(answer.err)));
  }
  return parse_json(answer.out);
}

Agent parse_agent(const std::string& game, const std::string& text, const fs::path& base) {
  const std::size_t mark = text.find_first_of("=:/");
  const bool named = mark != std::string::npos && text[mark] == '=';
  const std::string word = named ? text.substr(mark + 1) : text;
  const std::size_t colon = word.find(':');
  const std::string stem = word.substr(0, colon);
  const std::string rest = colon == std::string::npos ? "" : word.substr(colon + 1);
  const std::vector<std::string> references = reference_agents(game);

  Agent agent{.spec = text, .name = word, .named_by_user = named};
  if (stem == "tcp") {
    agent.kind = Agent::Kind::tcp;
    agent.port = rest.empty() ? 0 : parse_port(rest);
  } else if (word == "human") {
    agent.kind = Agent::Kind::human;
  } else if (fs::path(game).is_absolute() && std::ranges::binary_search(references, stem) &&
             (stem == word || !fs::exists(base / word))) {
    find_on_disk(agent, game, path_with_stem(game, stem), {});
    add_own_parameters(agent, rest, base);
  } else if (!fs::path(game).is_absolute() && std::ranges::binary_search(references, stem)) {
    agent.kind = Agent::Kind::reference;
    agent.source = reference_folder(game) / (stem + kProgramEnding);
    agent.parameters = rest.empty() ? Assignments{} : parse_parameters(rest, base);
  } else {
    const std::size_t end = parameters_colon(word, base);
    const auto old = files_at_revision(word.substr(0, end), base);
    find_on_disk(agent, game, old ? old->files.string() : word.substr(0, end), base);
    agent.is_from_git = old.has_value();
    agent.name += old ? '@' + old->label : "";
    add_own_parameters(agent, end == std::string::npos ? "" : word.substr(end + 1), base);
  }
  if (named) {
    agent.name = trim(text.substr(0, mark));
    if (agent.name.empty()) {
      throw InputError(fmt::format("the name before \"=\" is empty in {}", excerpt(text)));
    }
  }
  return agent;
}

}  // namespace agon::judge
