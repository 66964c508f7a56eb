#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/sandbox/facts.hpp"
#include "judge/store/languages.hpp"
#include "judge/store/trust.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {
namespace {

/// One thing that needs the user's trust.
struct Grant {
  std::string flag;
  fs::path path;
  std::string content;  ///< If set, this hash identifies it, and its path does not.

  [[nodiscard]] fs::path record() const {
    return cache_folder() / "trusted" /
           Hasher().add(flag).add(content.empty() ? real_path(path).string() : content).hex();
  }

  void remember() const {
    if (!fs::exists(record())) {
      write_file(record(), fmt::format("{} {}\n", flag, path.string()), /*overwrite=*/true);
    }
  }

  /// With --trust, this also remembers it.
  [[nodiscard]] bool is_given() const {
    if (permissions().trusts_folder) {
      remember();
    }
    return fs::exists(record());
  }
};

std::vector<Grant> grants_needed_by(const Hosting& hosting) {
  std::vector<Grant> grants =
      list_of(hosting.mounts, [](const fs::path& mount) { return Grant{"--mount", mount}; });
  if (!hosting.packages.empty()) {
    grants.push_back({"--packages", hosting.packages});
  }
  // A table of languages has commands that run outside the sandbox, to find toolchains.
  if (!hosting.languages.empty()) {
    grants.push_back({"--languages", hosting.languages,
                      Hasher().add(read_text_file(hosting.languages, kMaxLanguagesBytes)).hex()});
  }
  return grants;
}

}  // namespace

Permissions& permissions() {
  static Permissions given;
  return given;
}

fs::path consent_file() { return cache_folder() / "no-sandbox-consent"; }

void remember_trust(const Hosting& hosting) {
  for (const Grant& grant : hosting.is_stored ? std::vector<Grant>() : grants_needed_by(hosting)) {
    grant.remember();
  }
}

void require_trust(const Hosting& hosting) {
  if (!hosting.is_stored) {
    return;
  }
  // On a system with no sandbox, the user agrees once for all commands.
  if (!hosting.sandbox && !permissions().no_sandbox &&
      (has_sandbox() || !fs::exists(consent_file()))) {
    throw InputError(
        "this event runs its agents outside the sandbox, with all your rights. If you trust them, "
        "add --no-sandbox");
  }
  for (const Grant& grant : grants_needed_by(hosting)) {
    if (!grant.is_given()) {
      throw InputError(fmt::format(
          "this event's folder asks for {} {}, which you have not given on this machine. If you "
          "trust the folder, add --trust",
          grant.flag, printable(shell_quote(grant.path.string()))));
    }
  }
}

void remember_game_folder(const fs::path& folder) { Grant{"--game", folder}.remember(); }

bool is_trusted_game_folder(const fs::path& folder) { return Grant{"--game", folder}.is_given(); }

}  // namespace agon::judge
