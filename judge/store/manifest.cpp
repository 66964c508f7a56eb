#include "judge/platform/toml_file.hpp"
#include "judge/store/manifest.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {
namespace {

constexpr std::size_t kMaxNameBytes = 64;
/// Well under the kernel's and bubblewrap's limits, whose refusal would look like the host's fault.
constexpr std::size_t kMaxCommandBytes = 8000;

const std::vector<std::string> kManifestKeys{"name",     "run",  "build",     "protocol",
                                             "language", "main", "parameters"};

Assignments read_parameters(const Json& manifest, std::string_view key) {
  const Json& table = field(manifest, key);
  if (!table.is_object()) {
    throw InputError("\"parameters\" is a table: write [parameters], and under it depth = 3");
  }
  Command words;
  for (const auto& [name, value] : table.items()) {
    if (value.is_structured() || value.is_null() || name.starts_with('-') ||
        name.find('=') != std::string::npos ||
        (value.is_number() && !std::isfinite(value.get<double>()))) {
      throw InputError(
          fmt::format("the parameter {} must have a plain name, and be a number, true, false or a "
                      "text in quotes",
                      excerpt(name)));
    }
    words.push_back(cat(name, "=", value.is_string() ? value.get<std::string>() : dump(value)));
  }
  if (const std::string whole = join(words, " ");
      whole.size() > kMaxCommandBytes || whole.find('\0') != std::string::npos) {
    throw InputError(fmt::format(
        "[parameters] must be text of at most {} bytes. Put more in a file that the agent reads",
        kMaxCommandBytes));
  }
  return parse_assignments(words);
}

/// `lines` are those of an agent.toml.
void set_parameter(std::vector<std::string>& lines, const std::string& name,
                   const std::string& value) {
  auto line = std::ranges::find_if(lines, [](const std::string& each) {
    return lower_case(trim(each)).starts_with("[parameters]");
  });
  if (line == lines.end()) {
    lines.resize(lines.size() + (lines.empty() ? 0 : 1));
    line = lines.insert(lines.end(), "[parameters]");
  }
  const std::string key = name.find('.') == std::string::npos ? name : dump(name);
  line = std::find_if(line, lines.end(), [&](const std::string& each) {
    const std::string written = lower_case(trim(each.substr(0, each.find('='))));
    return written == key || written == dump(name);
  });
  const std::string setting = cat(
      key, " = ", Json::accept(value) && parse_json(value).is_primitive() ? value : dump(value));
  if (line == lines.end()) {
    lines.push_back(setting);
  } else {
    const std::size_t comment = line->find(" #");
    *line = setting + (comment == std::string::npos ? "" : line->substr(comment));
  }
}

Recipe from_json(const Json& json, const fs::path& folder) {
  const auto text = [&](const char* key, const std::string& usual) {
    return std::string(trim(field_or(json, key, string_field, usual)));
  };
  Recipe manifest{.name = printable(head(text("name", ""), kMaxNameBytes)),
                  .run = field_or(json, "run", read_command, Command()),
                  .build = field_or(json, "build", read_command, Command()),
                  .protocol = lower_case(text("protocol", kDefaultProtocol)),
                  .language = text("language", ""),
                  .main = text("main", ""),
                  .parameters = field_or(json, "parameters", read_parameters, Assignments())};
  require_choice("protocol", manifest.protocol, protocol_names());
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

std::optional<Recipe> read_manifest(const fs::path& folder) {
  if (!has_own_file(folder, "agent.toml")) {
    return std::nullopt;
  }
  const fs::path path = folder / "agent.toml";
  const Json json = read_toml(path, kManifestKeys);
  return with_error_prefix(path.string(), [&] { return from_json(json, folder); });
}

void write_parameters(const fs::path& folder, const Assignments& values) {
  const fs::path path = folder / "agent.toml";
  const bool exists = read_manifest(folder).has_value();
  const std::string old = exists ? read_text_file(path, SIZE_MAX) : "";
  const std::vector<std::string_view> old_lines = split(old, '\n');
  std::vector<std::string> lines(old_lines.begin(), old_lines.end());
  while (!lines.empty() && lines.back().empty()) {
    lines.pop_back();
  }
  for (const auto& [name, value] : values) {
    set_parameter(lines, name, value);
  }
  // read_text_file() has turned every line end into LF, so only the file's bytes show CRLF.
  const bool has_crlf = exists && read_all(open_file(path)).find("\r\n") != std::string::npos;
  const char* line_end = has_crlf ? "\r\n" : "\n";
  const std::string text = join(lines, line_end) + line_end;
  try {
    from_json(parse_toml(text, path, kManifestKeys), folder);
  } catch (const InputError&) {
    throw InputError(fmt::format(
        "cannot add the values to {}. Write its parameters one on a line, under [parameters]",
        path.string()));
  }
  write_file(path, text, /*overwrite=*/true);
}

}  // namespace agon::judge
