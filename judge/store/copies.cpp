#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/cache.hpp"
#include "judge/store/copies.hpp"
#include "judge/store/detect.hpp"
#include "judge/store/languages.hpp"
#include "judge/store/trust.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {
namespace {

constexpr std::array kKindNames{"reference", "file", "folder", "tcp", "human"};

/// A file or a folder that belongs to an agent.
struct CopiedPart {
  fs::path original;
  std::string hash;
  std::string file;  ///< Its name; empty for a folder.

  [[nodiscard]] fs::path folder_in(const fs::path& event) const {
    return real_path(event) / "agents" / hash;
  }
};

bool has_hash(const fs::path& path, const std::string& hash) {
  return fs::exists(path) && Snapshot(path, {}).hash() == hash;
}

CopiedPart read_part(const Json& json) {
  CopiedPart part{string_field(json, "original"), string_field(json, "hash"),
                  string_field(json, "file")};
  if (part.hash.empty() || part.hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw InputError("the hash of an agent is damaged");
  }
  return part;
}

Json copy_part(const Snapshot& files, const fs::path& original, const std::string& hash,
               const fs::path& event, bool is_part_of_agon) {
  const CopiedPart part{original, hash,
                        fs::is_directory(original) ? "" : original.filename().string()};
  create_folders(event / "agents");
  fs::permissions(event / "agents", fs::perms::owner_all);
  try {
    copy_files(files, hash, part.folder_in(event));
  } catch (const HostError& error) {
    if (!is_part_of_agon) {
      throw;
    }
    report::warning(
        fmt::format("{}. The installed {} plays instead of a copy", error.what(), part.file));
  }
  return {{"original", original.string()}, {"hash", hash}, {"file", part.file}};
}

fs::path find_part(const Json& json, const fs::path& event, const std::string& agent,
                   bool prefer_original) {
  const CopiedPart part = read_part(json);
  const fs::path folder = part.folder_in(event);
  const bool has_copy = has_hash(folder, part.hash);
  if ((prefer_original || !has_copy) && has_hash(part.original, part.hash)) {
    return part.original;
  }
  if (!has_copy) {
    throw InputError(fmt::format(
        "the files of {} in {} are missing or altered. Restore that folder from a backup", agent,
        folder.string()));
  }
  // The name is taken from the disk, because JSON cannot hold one that is not UTF-8.
  return part.file.empty() ? folder : fs::directory_iterator(folder)->path();
}

}  // namespace

void copy_files(const Snapshot& files, const std::string& hash, const fs::path& target) {
  if (has_hash(target, hash)) {
    return;
  }
  const fs::path part = target.string() + ".part";
  discard(part);
  try {
    create_folders(part);
    files.copy_to(part);
    if (!has_hash(part, hash)) {
      throw HostError("files changed while they were being copied. Run the command again");
    }
    if (fs::exists(target)) {
      fs::rename(target,
                 fmt::format("{}.altered-{}", target.string(), random_token().substr(0, 8)));
    }
    fs::rename(part, target);
  } catch (...) {
    discard(part);
    throw;
  }
}

Json copy_agent(Agent& agent, const fs::path& event) {
  Json record{{"kind", kKindNames.at(static_cast<std::size_t>(agent.kind))},
              {"spec", agent.spec},
              {"name", agent.name},
              {"source", agent.source.string()},
              {"hash", agent.hash},
              {"parameters", agent.parameters},
              {"port", agent.port}};
  if (agent.is_process() && !agent.hash.empty()) {
    const bool is_reference = agent.kind == Agent::Kind::reference;
    const Snapshot files = snapshot_of(agent, event);
    record["files"] = copy_part(files, agent.files, is_reference ? files.hash() : agent.files_hash,
                                event, is_reference);
  }
  if (const auto file = agent.parameters.find("file"); file != agent.parameters.end()) {
    const Snapshot data(file->second, {});
    record["data"] = copy_part(data, file->second, data.hash(), event, /*is_part_of_agon=*/false);
  }
  agent.copy_record = dump(record);
  return record;
}

Agent agent_from_copy(const Json& record, const fs::path& event, const Hosting& hosting) {
  const auto* const kind = std::ranges::find(kKindNames, string_field(record, "kind"));
  if (kind == kKindNames.end()) {
    throw InputError("the kind of an agent is damaged");
  }
  Agent agent{.kind = static_cast<Agent::Kind>(kind - kKindNames.begin()),
              .spec = string_field(record, "spec"),
              .name = string_field(record, "name"),
              .source = string_field(record, "source"),
              .parameters = to_assignments(field(record, "parameters")),
              .port = int_field(record, "port"),
              .hash = string_field(record, "hash"),
              .copy_record = dump(record)};
  if (record.contains("data")) {
    agent.parameters["file"] = find_part(record["data"], event, agent.name, false);
  }
  if (!record.contains("files")) {
    agent.failure = agent.is_process() ? "its files could not be read" : "";
    return agent;
  }
  const bool is_reference = agent.kind == Agent::Kind::reference;
  agent.files_hash = read_part(record["files"]).hash;
  // Outside the sandbox a script may use the files beside the original.
  agent.files = find_part(record["files"], event, agent.name,
                          !hosting.sandbox && agent.kind == Agent::Kind::file);
  if (is_reference) {
    agent.source = agent.files;
    agent.recipe.is_script = true;
    return agent;
  }
  try {
    agent.recipe = detect_recipe(agent.files, languages_of(hosting));
  } catch (const InputError& error) {
    agent.failure = error.what();
  }
  return agent;
}

OrderedJson agent_json(const Agent& agent) {
  if (agent.failure.empty()) {
    return parse_json(agent.copy_record);
  }
  return {{"name", agent.name}, {"hash", agent.hash}, {"failure", agent.failure}};
}

std::vector<Agent> agents_from_copies(const Json& records, const fs::path& event,
                                      const Hosting& hosting) {
  return list_of(records, [&](const Json& record) {
    return has_field(record, "failure") ? Agent{.name = string_field(record, "name"),
                                                .hash = string_field(record, "hash"),
                                                .failure = string_field(record, "failure")}
                                        : agent_from_copy(record, event, hosting);
  });
}

bool is_copy_whole(const Json& record, const fs::path& event) {
  return std::ranges::all_of(std::array{"files", "data"}, [&](const char* key) {
    return !record.contains(key) ||
           has_hash(read_part(record[key]).folder_in(event), read_part(record[key]).hash);
  });
}

void copy_languages(const Hosting& hosting, const fs::path& event) {
  remember_trust(hosting);
  if (!hosting.languages.empty()) {
    write_file(event / "languages.toml", read_text_file(hosting.languages, kMaxLanguagesBytes),
               /*overwrite=*/true);
  }
}

Hosting with_copied_languages(Hosting hosting, const fs::path& event) {
  if (!hosting.languages.empty() && fs::exists(event / "languages.toml")) {
    hosting.languages = real_path(event / "languages.toml");
  }
  return hosting;
}

}  // namespace agon::judge
