#include "judge/agent/probes.hpp"
#include "judge/cli/commands.hpp"
#include "judge/cli/table.hpp"
#include "judge/host/report.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/json.hpp>

#include <algorithm>
#include <iostream>

namespace agon::cli {
namespace {

int run_doctor(bool json) {
  const std::vector<Probe> probes = probe_protections();
  const bool safe = std::ranges::all_of(
      probes, [](const Probe& probe) { return probe.works || !probe.essential; });
  if (json) {
    const auto write = [](const Probe& probe) {
      return JsonWriter()
          .text("name", probe.name)
          .flag("works", probe.works)
          .flag("essential", probe.essential)
          .text("remark", probe.remark)
          .object();
    };
    std::cout << JsonWriter().flag("ok", safe).raw("protections", json_array(probes, write)).line();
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
      .flag("--json", *json, "Print one JSON document")
      .examples({"agon doctor"});
}

}  // namespace agon::cli
