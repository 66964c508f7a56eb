#include "judge/platform/temporary.hpp"
#include "judge/sandbox/linux/advice.hpp"

#include <doctest/doctest.h>

#include <map>

namespace agon::judge {
namespace {

/// The advice on a machine that has only these files.
doctest::String advice_with(const std::map<std::string, std::string>& files,
                            const fs::path& bwrap = "/usr/bin/bwrap") {
  const TemporaryFile root;
  for (const auto& [name, text] : files) {
    write_file(root.path() / name, text, /*overwrite=*/false);
  }
  return explain_sandbox_failure("bwrap: Creating new namespace failed", bwrap, root.path())
      .c_str();
}

TEST_CASE("the sandbox's advice names each kind of namespace that is forbidden, and no other") {
  const auto advice = advice_with({{"proc/sys/user/max_net_namespaces", "0\n"},
                                   {"proc/sys/user/max_pid_namespaces", "0\n"},
                                   {"proc/sys/user/max_user_namespaces", "100\n"}});
  CHECK(advice == doctest::Contains("user.max_pid_namespaces = 0 and user.max_net_namespaces = 0"));
  CHECK(advice != doctest::Contains("max_user_namespaces"));
  CHECK(advice == doctest::Contains("with /usr/bin/bwrap"));
}

TEST_CASE("in a container, the sandbox's advice has that engine's flags") {
  CHECK(advice_with({{".dockerenv", ""}}) ==
        doctest::Contains("--security-opt systempaths=unconfined"));
  CHECK(advice_with({{"run/.containerenv", ""}}) == doctest::Contains("--security-opt unmask=ALL"));
  CHECK(advice_with({}) != doctest::Contains("--security-opt"));
}

TEST_CASE("under AppArmor, the advice is to use the bubblewrap that the profile covers") {
  const std::map<std::string, std::string> files{
      {"proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n"}};
  CHECK(advice_with(files) == doctest::Contains("every user"));
  CHECK(advice_with(files) != doctest::Contains("apt install"));
  CHECK(advice_with(files, "/opt/agon/libexec/agon/bin/bwrap") ==
        doctest::Contains("apt install bubblewrap"));
}

}  // namespace
}  // namespace agon::judge
