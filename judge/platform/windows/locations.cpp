#include "judge/platform/locations.hpp"
#include "judge/platform/system.hpp"
#include "judge/platform/windows/handles.hpp"

#include <thread>

namespace agon::judge {

std::vector<std::string> usual_cache_folders() {
  return {fs::path(environment("LOCALAPPDATA")) / "agon", fs::temp_directory_path() / "agon-cache"};
}

// Both usual folders lie in the user's own profile, which others cannot write to.
bool make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  return fs::is_directory(folder, ignored);
}

std::vector<std::string> environment_entries() {
  std::vector<std::string> entries;
  for (char** each = _environ; *each != nullptr; ++each) {
    entries.emplace_back(*each);
  }
  return entries;
}

std::optional<fs::path> program_at(const fs::path& path) {
  // Python's installers make python.exe. A python3.exe often only opens Microsoft's store.
  const fs::path wanted = path.filename() == "python3" ? path.parent_path() / "python" : path;
  const fs::path program = lower_case(wanted.extension().string()) == kProgramEnding
                               ? wanted
                               : fs::path(wanted.string() + kProgramEnding);
  const DWORD kind = ::GetFileAttributesW(program.wstring().c_str());
  const bool found = kind != INVALID_FILE_ATTRIBUTES && (kind & FILE_ATTRIBUTE_DIRECTORY) == 0;
  return found ? std::optional(program) : std::nullopt;
}

const fs::path& own_path() {
  static const fs::path path = [] {
    std::wstring text(UNICODE_STRING_MAX_CHARS, L'\0');
    text.resize(::GetModuleFileNameW(nullptr, text.data(), text.size()));
    return fs::path(text);
  }();
  return path;
}

int host_cores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

void pin_thread_to_core(int /*number*/) {}
std::optional<int> current_core() { return std::nullopt; }
void bind_to_core(int /*thread*/, std::optional<int> /*core*/) {}

std::int64_t host_memory_mb() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  ::GlobalMemoryStatusEx(&status);
  return static_cast<std::int64_t>(status.ullTotalPhys >> 20U);
}

std::string machine_name() { return lower_case(environment("PROCESSOR_ARCHITECTURE")); }

}  // namespace agon::judge
