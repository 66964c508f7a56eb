#include "judge/platform/locations.hpp"
#include "judge/platform/toml_file.hpp"
#include "judge/store/languages.hpp"
#include "judge/store/manifest.hpp"

#include <algorithm>
#include <mutex>

namespace agon::judge {
namespace {

constexpr int kLanguagesFormat = 1;

Variables read_variables(const Json& row, std::string_view key) {
  Variables variables;
  if (!field(row, key).is_object()) {
    throw InputError(fmt::format(R"("{}" must be a table, such as {{ NAME = "value" }})", key));
  }
  for (const auto& [name, value] : field(row, key).items()) {
    variables[name] = string_field(field(row, key), name);
  }
  static_cast<void>(Placeholders().fill(variables));
  return variables;
}

/// An empty array takes back a command of the usual table.
Command read_command_or_none(const Json& row, std::string_view key) {
  return field(row, key) == Json::array() ? Command() : read_command(row, key);
}

Language read_language(const std::string& name, const Json& row) {
  std::vector<std::string> keys;
  const auto get = [&](const char* key, auto read, auto usual) {
    keys.emplace_back(key);
    return field_or(row, key, read, std::move(usual));
  };
  const auto list = [&](const char* key) { return get(key, strings_field, Command()); };
  const auto command = [&](const char* key) { return get(key, read_command_or_none, Command()); };
  Language language{name,
                    get("title", string_field, name),
                    list("sources"),
                    list("entry"),
                    list("imports"),
                    list("main_guard"),
                    list("main"),
                    list("project"),
                    get("only_project", bool_field, false),
                    get("rank", int_field, 0),
                    list("leave_out"),
                    list("programs"),
                    list("places"),
                    command("locate"),
                    list("home"),
                    command("script"),
                    command("warm"),
                    command("build"),
                    get("build_if", string_field, std::string()),
                    command("run"),
                    get("variables", read_variables, Variables()),
                    get("build_variables", read_variables, Variables())};
  for (const auto& [key, value] : row.items()) {
    require_choice("key", key, keys);
  }
  if (language.sources.empty() || (language.run.empty() && language.build.empty())) {
    throw InputError(R"(it needs "sources", such as [".rb"], and a "run" or a "build")");
  }
  return language;
}

Languages read_languages(const fs::path& own_file) {
  const std::vector<std::string> keys{"version", "allow", "languages"};
  const fs::path usual_file = installed_data("languages.toml");
  Json table = read_toml(usual_file, keys);
  if (const fs::path changes = usual_file.parent_path() / cat("languages-", kSystemName, ".toml");
      fs::exists(changes)) {
    table.merge_patch(read_toml(changes, keys));
  }
  if (!own_file.empty()) {
    table.merge_patch(read_toml(own_file, keys));
  }
  std::string where = printable(own_file.string());
  try {
    require_range("version", int_field(table, "version"), 1, kLanguagesFormat);
    Languages languages{.allowed = field_or(table, "allow", strings_field, Command())};
    for (const auto& [name, row] : field(table, "languages").items()) {
      where = fmt::format("{}, language {}", printable(own_file.string()), excerpt(name));
      languages.all.push_back(read_language(name, row));
    }
    where = printable(own_file.string());
    for (std::string& name : languages.allowed) {
      name = lower_case(name) == kCustomLanguage ? kCustomLanguage : languages.named(name).name;
    }
    return languages;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", where, error.what()));
  }
}

}  // namespace

bool Language::has_source(const fs::path& file) const {
  return std::ranges::count(sources, lower_case(file.extension().string())) > 0;
}

bool Language::has_project(const fs::path& file) const {
  return std::ranges::any_of(project, [&](const std::string& each) {
    return file.filename() == each || file.extension() == each;
  });
}

bool Languages::allows(const std::string& name) const {
  return allowed.empty() || std::ranges::count(allowed, name) > 0;
}

const Language& Languages::named(const std::string& name) const {
  std::vector<std::string> names;
  for (const Language& language : all) {
    if (lower_case(names.emplace_back(language.name)) == lower_case(name) ||
        lower_case(language.title) == lower_case(name)) {
      return language;
    }
  }
  throw InputError(unknown_choice_message("language", name, names));
}

const Languages& languages_of(const Hosting& hosting) {
  static std::mutex mutex;
  static std::map<fs::path, Languages> known;
  const std::scoped_lock lock(mutex);
  if (!known.contains(hosting.languages)) {
    known[hosting.languages] = read_languages(hosting.languages);
  }
  return known.at(hosting.languages);
}

Variables Placeholders::fill(const Variables& variables) const {
  // The rest is for the runtime's own code, stacks and tables.
  const std::int64_t heap_mb = std::max({memory_mb * 3 / 4 - 64, memory_mb / 4, 16});
  Variables filled;
  for (const auto& [name, text] : variables) {
    try {
      filled[name] =
          fmt::format(fmt::runtime(text), fmt::arg("memory_mb", memory_mb),
                      fmt::arg("heap_mb", heap_mb), fmt::arg("heap_bytes", heap_mb << 20U),
                      fmt::arg("cores", cores), fmt::arg("cache", cache.string()),
                      fmt::arg("packages", packages.string()), fmt::arg("tools", tools.string()));
    } catch (const fmt::format_error&) {
      throw InputError(
          fmt::format("{} has an unknown placeholder. Use memory_mb, heap_mb, heap_bytes, cores, "
                      "cache, packages or tools, in braces",
                      excerpt(text)));
    }
  }
  return filled;
}

}  // namespace agon::judge
