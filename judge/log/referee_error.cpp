#include "judge/log/reader.hpp"
#include "judge/log/referee_error.hpp"

#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

namespace agon::judge {

std::string to_line(const RefereeErrorRecord& record) {
  return json_line({{"type", "referee_error"},
                    {"turn", record.turn},
                    {"seats", record.seats},
                    {"text", record.text}});
}

std::string unchecked_action_text(const RefereeErrorRecord& record) {
  return cat("the referee failed to check an action, which therefore counts as illegal:\n",
             trim(record.text));
}

std::vector<RefereeErrorRecord> referee_errors_in(const fs::path& log) {
  std::vector<RefereeErrorRecord> errors;
  try {
    LogReader reader(log);
    reader.on_unknown_record = [&](const Json& json) {
      if (json["type"] == "referee_error") {
        errors.push_back(
            {int_field(json, "turn"), ints_field(json, "seats"), string_field(json, "text")});
      }
    };
    while (reader.next()) {
    }
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the log is missing or damaged
  }
  return errors;
}

std::vector<int> movers_at_failure(const fs::path& log) {
  const std::vector<RefereeErrorRecord> errors = referee_errors_in(log);
  return errors.empty() ? std::vector<int>() : errors.back().seats;
}

}  // namespace agon::judge
