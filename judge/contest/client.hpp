// The client with which `agon submit`, `download` and `standings` reach a contest.
#pragma once

#include "judge/platform/files.hpp"

namespace agon::judge::contest {

/// A contest's server, as a contestant's machine reaches it. Requests are sent by running curl.
struct ContestClient {
  std::string address;
  std::string token;

  /// Uploads a file as it is, or a folder as a zip. Returns the submission's id. Throws InputError
  /// if the server refuses it, and HostError if the server cannot be reached.
  [[nodiscard]] std::int64_t upload(const fs::path& path) const;
  /// The JSON text or the log at `path`. It tries again after a passing fault, and throws as
  /// upload().
  [[nodiscard]] std::string get(const std::string& path) const;
  /// Saves the team's logs of this season in `out`, and returns their paths.
  [[nodiscard]] std::vector<std::string> download(const fs::path& out, bool only_losses) const;
};

}  // namespace agon::judge::contest
