// The functions of text_file.hpp that differ between systems.
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

#include <fcntl.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <iconv.h>
#include <poll.h>
#include <sys/stat.h>
#endif

#include <filesystem>

#ifdef __APPLE__
asm(R"(.linker_option "-liconv")");  // So that -lagon is all that an agent needs.
#endif

namespace agon {

#ifdef _WIN32
namespace {

std::optional<std::wstring> to_wide(const std::string& bytes, UINT code_page) {
  std::wstring wide(bytes.size(), L'\0');
  const auto size = static_cast<int>(bytes.size());
  wide.resize(::MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes.data(), size,
                                    wide.data(), size));
  return wide.empty() && !bytes.empty() ? std::nullopt : std::optional(wide);
}

/// The bytes start with a byte order mark.
std::optional<std::wstring> from_utf16(const std::string& bytes) {
  const std::size_t low = bytes.starts_with("\xFE\xFF") ? 1 : 0;
  std::wstring wide;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    wide += static_cast<wchar_t>(static_cast<unsigned char>(bytes[at + low]) |
                                 static_cast<unsigned char>(bytes[at + 1 - low]) << 8U);
  }
  return bytes.size() % 2 == 0 ? std::optional(wide) : std::nullopt;
}

}  // namespace

int open_to_read(const std::string& path) {
  return ::_wopen(to_wide(path, CP_UTF8).value_or(L"").c_str(), O_RDONLY | O_BINARY | O_NOINHERIT);
}

void await_pipe(int /*descriptor*/, const std::string& /*path*/) {}

std::optional<std::string> to_utf8(std::string bytes, const std::string& encoding) {
  const std::string name = encoding == "UTF-8" ? cat("cp", CP_UTF8) : lower_case(encoding);
  const UINT code_page =
      name.starts_with("cp") ? parse_number<UINT>(name.substr(2)).value_or(0) : 0;
  if (name != "utf-16" && ::IsValidCodePage(code_page) == 0) {
    throw InputError(cat("unknown encoding ", excerpt(encoding),
                         ". On Windows, give a code page such as CP936, CP932 or CP1251"));
  }
  const auto wide = name == "utf-16" ? from_utf16(bytes) : to_wide(bytes, code_page);
  if (!wide) {
    return std::nullopt;
  }
  std::string text(3 * wide->size(), '\0');
  text.resize(::WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide->data(),
                                    static_cast<int>(wide->size()), text.data(),
                                    static_cast<int>(text.size()), nullptr, nullptr));
  return text.empty() && !wide->empty() ? std::nullopt : std::optional(text);
}
#else
int open_to_read(const std::string& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor >= 0) {
    ::fcntl(descriptor, F_SETFL, 0);
  }
  return descriptor;
}

void await_pipe(int descriptor, const std::string& path) {
  constexpr int kWaitMs = 2000;
  struct stat status{};
  pollfd input{descriptor, POLLIN, 0};
  if (::fstat(descriptor, &status) != 0 || !S_ISFIFO(status.st_mode) ||
      ::poll(&input, 1, kWaitMs) != 0) {
    return;
  }
  // A shell's pipe has no path of its own. It has a writer, which may take as long as it needs.
  std::error_code has_no_path;
  if (!std::filesystem::canonical(path, has_no_path).empty()) {
    throw InputError(cat(printable(path), " is a pipe that no program writes to. Give a file"));
  }
}

std::optional<std::string> to_utf8(std::string bytes, const std::string& encoding) {
  std::string text(4 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError(
        cat("unknown encoding ", excerpt(encoding),
            ". Give a name such as GBK, SHIFT_JIS or CP1251; `iconv --list` has them all"));
  }
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  return unread > 0 ? std::nullopt : std::optional(text.substr(0, text.size() - room));
}

#endif

}  // namespace agon
