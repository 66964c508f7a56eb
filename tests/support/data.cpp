#include "tests/support/data.hpp"

#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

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

std::string reference_path(const std::string& name) {
  const char* folder = std::getenv("AGON_REFERENCE_DATA");  // NOLINT(concurrency-mt-unsafe)
  return folder == nullptr || *folder == '\0' ? "" : cat(folder, '/', name);
}

bool has_reference_data() { return !reference_path("").empty(); }

}  // namespace agon::test
