#include "tests/support/data.hpp"

#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <cstdlib>

namespace agon::test {

std::string data_path(const std::string& name) { return AGON_TEST_DATA "/" + name; }

std::vector<Json> data_records(const std::string& name) {
  const std::string text = read_text_file(data_path(name), 1U << 24U);
  std::vector<Json> records;
  for (const std::string_view line : split(trim(text), '\n')) {
    records.push_back(parse_json(line));
  }
  return records;
}

std::optional<std::string> reference_path(const std::string& name) {
  const char* folder = std::getenv("AGON_REFERENCE_DATA");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr || *folder == '\0') {
    MESSAGE("skipped: AGON_REFERENCE_DATA is unset, and this test needs ", name);
    return std::nullopt;
  }
  return cat(folder, '/', name);
}

}  // namespace agon::test
