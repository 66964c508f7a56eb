#include "agents/training/checkpoint.hpp"

#include <agon/learn/stored.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace agon {
namespace {

constexpr StoredKind kKind{"training-checkpoint", 1, "agon train tetris"};
constexpr std::string_view kName = "checkpoint.json";

}  // namespace

void Checkpoint::resume(const std::vector<std::string>& outputs,
                        const std::function<void(const Json&)>& read) const {
  if (folder_.force() || !folder_.has(kName)) {
    folder_.claim(outputs);
    return;
  }
  try {
    read_stored(folder_.path(kName), kKind, [&](const Json& json) {
      Assignments saved = to_assignments(field(json, "settings"));
      std::vector<std::string> changes;
      for (const auto& [name, value] : settings_) {
        if (saved[name] != value) {
          changes.push_back(cat(name, ' ', saved[name].empty() ? "unset" : printable(saved[name]),
                                ", not ", value));
        }
      }
      if (!changes.empty()) {
        throw InputError("this run was made with " + join(changes, "; "));
      }
      read(json);
    });
  } catch (const InputError& error) {
    throw InputError(
        cat(error.what(), ". To start afresh, choose another folder with --out, or add --force"));
  }
}

void Checkpoint::save(std::vector<std::string> fields) const {
  fields.insert(fields.begin(), R"("settings": )" + dump(settings_));
  folder_.write(kName, stored_text(kKind, fields));
}

std::string table_field(std::string_view key, const std::vector<Genes>& rows) {
  std::vector<std::string> lines;
  lines.reserve(rows.size());
  for (const Genes& row : rows) {
    lines.push_back(json_text(json_list(row, json_number)));
  }
  return cat('"', key, "\": ", json_block('[', lines, ']'));
}

std::vector<Genes> read_table(const Json& object, std::string_view key, std::size_t columns) {
  std::vector<Genes> rows;
  for (const Json& row : array_field(object, key)) {
    const auto is_valid = [](const Json& value) {
      return value.is_number() && std::abs(value.get<double>()) < 1e9;
    };
    if (!row.is_array() || row.size() != columns || !std::ranges::all_of(row, is_valid)) {
      throw InputError(cat("row ", rows.size() + 1, " of \"", key, "\" must be ", columns,
                           " numbers, each below a billion"));
    }
    rows.push_back(row.get<Genes>());
  }
  return rows;
}

}  // namespace agon
