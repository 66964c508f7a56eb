// Where a training run leaves its files.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace agon {

/// The trainers use only the SDK, so the program that runs them provides the two pure virtuals.
class OutputFolder {
 public:
  OutputFolder(std::filesystem::path folder, bool force)
      : folder_(std::move(folder)), force_(force) {}
  virtual ~OutputFolder() = default;

  /// Whether files that are there may be replaced.
  [[nodiscard]] bool force() const { return force_; }
  [[nodiscard]] std::string path(std::string_view name) const { return (folder_ / name).string(); }
  [[nodiscard]] bool has(std::string_view name) const;

  /// Call this before the work. Throws InputError if one of the files is there, unless force().
  void claim(const std::vector<std::string>& names) const;

  /// Replaces a file in one step, so a kill never leaves half of it.
  virtual void write(std::string_view name, std::string_view text) const = 0;

  /// The start of a command in which `agent` plays the file at `path`.
  [[nodiscard]] virtual std::string match_command(std::string_view game, std::string_view agent,
                                                  const std::string& path) const = 0;

 private:
  std::filesystem::path folder_;
  bool force_;
};

/// Takes a line about how a run is going.
using Progress = std::function<void(const std::string&)>;

/// What a run prints at its end, as text and for --json.
struct TrainingSummary {
  std::string text;
  std::string json;
};

}  // namespace agon
