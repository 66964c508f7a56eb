#include "judge/cli/commands.hpp"
#include "judge/cli/consent.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/text.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/view/terminal/table.hpp"

#include <algorithm>
#include <iostream>

namespace agon::judge::cli {
namespace {

struct DoctorArguments : Arguments {
  bool& consent =
      flag("--consent", "On Windows and macOS: agree that agents run without a sandbox");
  bool& json = json_flag();
};

int run_doctor(const DoctorArguments& arguments) {
  if (arguments.consent && has_sandbox()) {
    throw InputError(
        "--consent is for systems that have no sandbox. Here, give --no-sandbox to each command");
  }
  if (arguments.consent) {
    record_consent();
    return 0;
  }
  const std::vector<Probe> probes = probe_protections();
  const bool safe = std::ranges::all_of(
      probes, [](const Probe& probe) { return probe.works || !probe.essential; });
  if (arguments.json) {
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

const Subcommand kDoctorCommand("doctor", "Try which protections work on this machine", run_doctor,
                                {"agon doctor"});

}  // namespace agon::judge::cli
