#include "judge/cli/consent.hpp"
#include "judge/platform/report.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/store/trust.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

constexpr std::string_view kNoSandboxWarning =
    "This system has no sandbox. Agents and their builds run with all your rights, and their time "
    "is wall time. Run only agents that you trust.";

}  // namespace

bool uses_sandbox(bool no_sandbox) {
  if (has_sandbox() || no_sandbox || fs::exists(consent_file())) {
    return has_sandbox() && !no_sandbox;
  }
  std::string answer;
  if (report::is_interactive()) {
    report::info(fmt::format("{}\nType yes to go on. You are asked only once.", kNoSandboxWarning));
    std::getline(std::cin, answer);
  }
  if (lower_case(trim(answer)) != "yes") {
    throw InputError(fmt::format(
        "{}\nTo agree, add --no-sandbox, or run once: agon doctor --consent", kNoSandboxWarning));
  }
  record_consent();
  return false;
}

void record_consent() {
  write_file(consent_file(), fmt::format("{}\n", kNoSandboxWarning), /*overwrite=*/true);
  report::info(fmt::format("Agents now run without a sandbox. To be asked again, delete {}",
                           consent_file().string()));
}

}  // namespace agon::judge::cli
