// Prints the kinds of event and the table of match settings, for tests/e2e/test_pairs.py.
#include "judge/log/event_kind.hpp"
#include "judge/match/settings.hpp"

#include <iostream>

int main() {
  using namespace agon::judge;
  const auto row_json = [](const SettingRow& row) {
    return agon::OrderedJson{{"path", row.path},
                             {"flag", row.flag},
                             {"min", row.min},
                             {"stored", row.storage != Storage::not_stored},
                             {"published", row.storage == Storage::published},
                             {"may_change", row.may_change}};
  };
  MatchSettings settings;
  std::cout << agon::json_line({{"kinds", agon::json_list(kEventKinds, &EventKindInfo::noun)},
                                {"settings", agon::json_list(settings_table(settings), row_json)}});
}
