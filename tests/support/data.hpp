// Where tests find their data.
#pragma once

#include <agon/protocol/json.hpp>

#include <string>
#include <vector>

namespace agon::test {

/// The path of a file under tests/data.
std::string data_path(const std::string& name);

/// The records of a JSON-lines file under tests/data. There is at least one.
std::vector<Json> data_records(const std::string& name);

/// Whether $AGON_REFERENCE_DATA names a folder. Tests that need it are in the suite "reference".
bool has_reference_data();

/// The path of a third party's file in that folder.
std::string reference_path(const std::string& name);

}  // namespace agon::test
