#include "judge/platform/toml_file.hpp"
#include "judge/store/manifest.hpp"

#include <map>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxNameBytes = 64;
/// Well under the kernel's and bubblewrap's limits, whose refusal would look like the host's fault.
constexpr std::size_t kMaxCommandBytes = 8000;

/// A file that the folder really holds. A link out of it would have the judge read a host's file.
bool holds(const fs::path& folder, const fs::path& name) {
  if (!fs::exists(fs::symlink_status(folder / name))) {
    return false;
  }
  if (!is_within(real_path(folder / name), folder) || !fs::is_regular_file(folder / name)) {
    throw InputError(
        fmt::format("{} is not a file inside the agent's folder. Put the file itself there",
                    (folder / name).string()));
  }
  return true;
}

Manifest from_json(const Json& json, const fs::path& folder) {
  const auto text = [&](const char* key, const std::string& usual) {
    return std::string(trim(field_or(json, key, string_field, usual)));
  };
  Manifest manifest{printable(head(text("name", ""), kMaxNameBytes)), read_command(json, "run"),
                    field_or(json, "build", read_command, Command()),
                    lower_case(text("protocol", kDefaultProtocol))};
  if (std::ranges::count(protocol_names(), manifest.protocol) == 0) {
    throw InputError(unknown_choice("protocol", manifest.protocol, protocol_names()));
  }
  const fs::path program = manifest.run.front();
  if (manifest.build.empty() && program.is_relative() && program.has_parent_path() &&
      !holds(folder, program)) {
    throw InputError(fmt::format(
        R"("run" starts {}, which is not in the folder. Add it, or a "build" that makes it)",
        program.string()));
  }
  return manifest;
}

}  // namespace

Command read_command(const Json& manifest, std::string_view key) {
  const Json& value = field(manifest, key);
  if (!value.is_string() && !value.is_array()) {
    throw InputError(fmt::format("\"{}\" must be a shell command or an array of arguments", key));
  }
  Command command =
      value.is_string() ? Command{value.get<std::string>()} : strings_field(manifest, key);
  const std::string whole = join(command, " ");
  if (command.empty() || trim(command.front()).empty() || whole.size() > kMaxCommandBytes ||
      whole.find('\0') != std::string::npos) {
    throw InputError(fmt::format("\"{}\" must be a command of at most {} bytes, and not empty", key,
                                 kMaxCommandBytes));
  }
  if (value.is_string()) {
    command.insert(command.begin(), {"/bin/sh", "-c"});
  }
  return command;
}

Manifest read_manifest(const fs::path& folder) {
  if (holds(folder, "agent.toml")) {
    const fs::path path = folder / "agent.toml";
    const Json json = read_toml(path, {"name", "run", "build", "protocol"});
    try {
      return from_json(json, folder);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    }
  }
  if (holds(folder, "main.py")) {
    return {.run = {"python3", "main.py"}};
  }
  throw InputError(
      fmt::format("{} holds neither agent.toml nor main.py. Add an agent.toml with a line such as: "
                  "run = \"./bot\"",
                  folder.string()));
}

Command interpreter_of(const fs::path& file) {
  const std::string bytes = read_all(open_file(file), 256);
  const std::string_view start = without_bom(bytes);
  if (start.starts_with("\177ELF")) {
    return {};
  }
  // Read here, not by the kernel, so that CRLF and a missing permission to execute do no harm.
  if (const auto line = start.starts_with("#!") ? trim(split(start.substr(2), '\n').front()) : "";
      !line.empty()) {
    const std::size_t blank = line.find_first_of(" \t");
    Command words{std::string(line.substr(0, blank))};
    if (blank != std::string_view::npos) {
      words.emplace_back(trim(line.substr(blank)));
    }
    return words;
  }
  static const std::map<std::string, Command> by_ending{
      {".py", {"python3"}}, {".js", {"node"}},   {".mjs", {"node"}},
      {".sh", {"bash"}},    {".java", {"java"}}, {".jar", {"java", "-jar"}}};
  const auto known = by_ending.find(lower_case(file.extension().string()));
  if (known == by_ending.end()) {
    throw InputError(
        fmt::format("cannot tell how to run {}. Give a compiled program, a script with a #! line "
                    "or an ending of .py, .js, .sh, .java or .jar, or a folder whose agent.toml "
                    "says how to build and run it",
                    file.string()));
  }
  return known->second;
}

}  // namespace agon::judge
