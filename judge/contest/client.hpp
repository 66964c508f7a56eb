// The client with which `agon submit` uploads an agent to a contest.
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
  /// What `GET /api/submissions/ID` gives.
  [[nodiscard]] Json submission(std::int64_t id) const;
};

}  // namespace agon::judge::contest
