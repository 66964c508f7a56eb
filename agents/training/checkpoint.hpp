// The file that lets the same command resume a training run.
#pragma once

#include "agents/training/output_folder.hpp"

#include <agon/learn/genetic.hpp>
#include <agon/protocol/json.hpp>
#include <agon/settings.hpp>

#include <functional>
#include <string>
#include <vector>

namespace agon {

class Checkpoint {
 public:
  /// `settings` holds everything that the outcome depends on, in lower case.
  Checkpoint(const OutputFolder& folder, Assignments settings)
      : folder_(folder), settings_(std::move(settings)) {}

  /// Passes the saved JSON object to `read`. If there is no checkpoint, or with --force, it calls
  /// OutputFolder::claim(outputs) instead. Throws InputError if the saved run had other settings.
  void resume(const std::vector<std::string>& outputs,
              const std::function<void(const Json&)>& read) const;

  /// Each of `fields` is `"key": value` in JSON.
  void save(std::vector<std::string> fields) const;

 private:
  const OutputFolder& folder_;
  Assignments settings_;
};

/// A field that holds rows of numbers, which read back exactly.
std::string table_field(std::string_view key, const std::vector<Genes>& rows);

/// Throws InputError unless each row has `columns` numbers.
std::vector<Genes> read_table(const Json& object, std::string_view key, std::size_t columns);

}  // namespace agon
