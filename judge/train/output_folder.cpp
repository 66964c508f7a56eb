#include "judge/host/files.hpp"
#include "judge/host/process.hpp"
#include "judge/train/output_folder.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <unistd.h>

#include <cerrno>

namespace agon {

OutputFolder::OutputFolder(std::filesystem::path folder, bool force)
    : folder_(std::move(folder)), force_(force) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (!error && ::access(folder_.c_str(), W_OK) != 0) {
    error.assign(errno, std::generic_category());
  }
  if (error) {
    throw InputError(cat("cannot write to the folder ", excerpt(folder_.string()), ": ",
                         error.message(), ". Choose another with --out"));
  }
}

bool OutputFolder::has(std::string_view name) const {
  std::error_code error;
  return std::filesystem::exists(std::filesystem::symlink_status(folder_ / name, error));
}

void OutputFolder::claim(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    if (!force_ && has(name)) {
      throw InputError(
          cat(printable(path(name)),
              " exists. Choose another folder with --out, or replace it with --force"));
    }
  }
}

void OutputFolder::write(std::string_view name, std::string_view text) const {
  write_file(folder_ / name, text, /*overwrite=*/true);
}

std::string match_command(std::string_view game, std::string_view agent, const std::string& path) {
  return cat("agon match ", game, ' ', printable(shell_quote(cat(agent, ":file=", path))));
}

}  // namespace agon
