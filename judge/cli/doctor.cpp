#include "judge/cli/commands.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/text.hpp"
#include "judge/sandbox/probes.hpp"
#include "judge/view/terminal/table.hpp"

#include <algorithm>
#include <iostream>

namespace agon::judge::cli {
namespace {

int run_doctor(bool json) {
  const std::vector<Probe> probes = probe_protections();
  const bool safe = std::ranges::all_of(
      probes, [](const Probe& probe) { return probe.works || !probe.essential; });
  if (json) {
    const auto write = [](const Probe& probe) {
      return OrderedJson{{"name", probe.name},
                         {"works", probe.works},
                         {"essential", probe.essential},
                         {"remark", probe.remark}};
    };
    std::cout << json_line({{"ok", safe}, {"protections", json_list(probes, write)}});
  } else if (probes.front().works) {
    Table table("lll");
    for (const Probe& probe : probes) {
      const char* shortfall = probe.essential ? "FAILS" : "weaker";
      table.add({probe.name, probe.works ? "ok" : shortfall,
                 (probe.works || !probe.essential ? "" : "expected: ") + probe.remark});
    }
    std::cout << table.text();
  }
  if (!probes.front().works) {
    report::error(probes.front().remark);
    return kExitHostFailed;
  }
  return safe ? 0 : kExitCheckFailed;
}

}  // namespace

void add_doctor(Parser& parser) {
  const auto json = std::make_shared<bool>();
  parser
      .command("doctor", "Try which protections work on this machine",
               [json] { return run_doctor(*json); })
      .json(*json)
      .examples({"agon doctor"});
}

}  // namespace agon::judge::cli
