#include "agents/training/output_folder.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

namespace agon {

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

}  // namespace agon
