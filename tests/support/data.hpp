// Where tests find their data.
#pragma once

#include <agon/protocol/json.hpp>

#include <optional>
#include <string>
#include <vector>

namespace agon::test {

/// The path of a file under tests/data.
std::string data_path(const std::string& name);

/// The records of a JSON-lines file under tests/data. There is at least one.
std::vector<Json> data_records(const std::string& name);

/// The path of a third party's file under $AGON_REFERENCE_DATA. If that is unset, reports a skip
/// and returns nothing.
std::optional<std::string> reference_path(const std::string& name);

}  // namespace agon::test
