// The file system library. On Windows, std::filesystem stores paths as UTF-16 and knows no links.
// There Agon uses ghc::filesystem, which has the same interface and stores them as UTF-8.
#pragma once

#ifdef _WIN32
#define GHC_WIN_DISABLE_WSTRING_STORAGE_TYPE
#include <ghc/fs_fwd.hpp>
#else
#include <filesystem>
#endif

namespace agon::judge {

#ifdef _WIN32
namespace fs = ghc::filesystem;
#else
namespace fs = std::filesystem;
#endif

/// The errno value that stands for an error of the system.
inline int error_number_of(const std::error_code& error) {
  return error.default_error_condition().value();
}

}  // namespace agon::judge
