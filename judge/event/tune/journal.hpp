// DIR/tuning.jsonl: a run's settings, then the result of every match that it has played.
//
// It holds no optimiser's state. A resumed run starts from the beginning, asks for the same
// matches, and finds their results here.
#pragma once

#include "judge/run/result_store.hpp"

#include <agon/protocol/log_records.hpp>
#include <agon/settings.hpp>

#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace agon::judge::tune {

/// A match is known by its seed and the names of its seats. No logs are stored.
class Journal final : public ResultStore {
 public:
  /// Opens or starts the journal in `folder`. The caller holds the folder's lock, unless it only
  /// reads. An empty `seed` means the stored one, or else a random one. Throws InputError if the
  /// stored run had other settings.
  Journal(const fs::path& folder, const Assignments& settings, std::string seed,
          bool may_write = true);

  [[nodiscard]] const std::string& seed() const { return seed_; }

  std::optional<ResultRecord> find(const MatchSpec& spec) override;
  [[nodiscard]] bool is_empty() const override { return was_empty_; }
  ResultRecord add(const MatchSpec& spec, const PlayFunction& play) override;

 private:
  void read(std::string_view text, const Assignments& settings);
  void read_header(const Json& header, const Assignments& settings);

  fs::path path_;
  Fd file_;
  std::string seed_;
  bool may_write_;
  bool was_empty_ = true;
  std::mutex mutex_;
  std::map<std::pair<std::string, std::vector<std::string>>, ResultRecord> results_;
};

}  // namespace agon::judge::tune
