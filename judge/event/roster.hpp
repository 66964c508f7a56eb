// Reading a roster: the CSV file that lists a class's students.
#pragma once

#include "judge/platform/files.hpp"

namespace agon::judge {

struct Student {
  std::string id;
  std::string name;
  std::string group;
  std::string submission;  ///< Empty if the roster does not say.
};

/// The rows of a CSV file as Excel saves it. `encoding` is used if the file is not Unicode; it may
/// be empty. Throws InputError.
std::vector<Student> read_roster(const fs::path& path, const std::string& encoding);

}  // namespace agon::judge
