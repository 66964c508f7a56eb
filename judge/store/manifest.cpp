#include "judge/platform/toml_file.hpp"
#include "judge/store/manifest.hpp"

namespace agon::judge {
namespace {

constexpr std::size_t kMaxNameBytes = 64;
/// Well under the kernel's and bubblewrap's limits, whose refusal would look like the host's fault.
constexpr std::size_t kMaxCommandBytes = 8000;

Manifest from_json(const Json& json, const fs::path& folder) {
  const auto text = [&](const char* key, const std::string& usual) {
    return std::string(trim(field_or(json, key, string_field, usual)));
  };
  Manifest manifest{printable(head(text("name", ""), kMaxNameBytes)),
                    field_or(json, "run", read_command, Command()),
                    field_or(json, "build", read_command, Command()),
                    lower_case(text("protocol", kDefaultProtocol)),
                    text("language", ""),
                    text("main", "")};
  if (std::ranges::count(protocol_names(), manifest.protocol) == 0) {
    throw InputError(unknown_choice_message("protocol", manifest.protocol, protocol_names()));
  }
  if (manifest.run.empty()) {
    if (!manifest.build.empty()) {
      throw InputError(
          R"("run" is missing. With a "build" of your own, say what to start, as in: run = "./bot")");
    }
    return manifest;
  }
  const fs::path program = manifest.run.front();
  if (manifest.build.empty() && program.is_relative() && program.has_parent_path() &&
      !has_own_file(folder, program)) {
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

bool has_own_file(const fs::path& folder, const fs::path& name) {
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

void add_arguments(Command& command, const Command& words) {
  if (command.size() == 3 && command[0] == "/bin/sh" && command[1] == "-c") {
    command[2] = fmt::format("{} \"$@\"", trim(command[2]));
    command.emplace_back("sh");
  }
  command.insert(command.end(), words.begin(), words.end());
}

std::optional<Manifest> read_manifest(const fs::path& folder) {
  if (!has_own_file(folder, "agent.toml")) {
    return std::nullopt;
  }
  const fs::path path = folder / "agent.toml";
  const Json json = read_toml(path, {"name", "run", "build", "protocol", "language", "main"});
  try {
    return from_json(json, folder);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace agon::judge
