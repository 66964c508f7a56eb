#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

#include <iconv.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

namespace agon {
namespace {

/// `bytes` starts with its byte order mark.
std::string from_utf16(std::string bytes, const std::string& path) {
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = ::iconv_open("UTF-8", "UTF-16");
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  if (unread > 0) {
    throw InputError(cat(printable(path), " is damaged UTF-16. Save it again, as UTF-8"));
  }
  return text.substr(0, text.size() - room);
}

void unify_line_ends(std::string& text) {
  std::size_t kept = 0;
  char before = 0;
  for (const char byte : text) {
    if (byte != '\n' || before != '\r') {
      text[kept++] = byte == '\r' ? '\n' : byte;
    }
    before = byte;
  }
  text.resize(kept);
}

void require_at_most(std::size_t max_bytes, std::size_t bytes, const std::string& path) {
  if (bytes > max_bytes) {
    throw InputError(cat(printable(path), " is larger than ", max_bytes >> 20U,
                         " MiB, the limit for this kind of file. Is it the right one?"));
  }
}

}  // namespace

void require_size_at_most(std::size_t max_bytes, int descriptor, const std::string& path) {
  struct stat status{};
  if (::fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
    require_at_most(max_bytes, status.st_size, path);
  }
}

std::string read_text_file(const std::string& path, std::size_t max_bytes) {
  const auto unreadable = [&] {
    const std::string reason = std::generic_category().message(errno);
    return InputError(cat("cannot read ", printable(path), ": ", reason));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             &std::fclose);
  if (!file) {
    throw unreadable();
  }
  require_size_at_most(max_bytes, ::fileno(file.get()), path);
  std::string text;
  std::array<char, 16384> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    text.append(chunk.data(), count);
    require_at_most(max_bytes, text.size(), path);  // A pipe's size shows only as it is read.
  }
  if (std::ferror(file.get()) != 0) {
    throw unreadable();
  }
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    text = from_utf16(std::move(text), path);
  }
  text.erase(0, text.size() - without_bom(text).size());
  if (text.find('\r') != std::string::npos) {
    unify_line_ends(text);
  }
  return text;
}

}  // namespace agon
