#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>

#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

namespace agon {
namespace {

void unify_line_ends(std::string& text) {
  std::size_t size = 0;
  char before = 0;
  for (const char byte : text) {
    if (byte != '\n' || before != '\r') {
      text[size++] = byte == '\r' ? '\n' : byte;
    }
    before = byte;
  }
  text.resize(size);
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
  const int descriptor = open_to_read(path);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      descriptor < 0 ? nullptr : ::fdopen(descriptor, "rb"), &std::fclose);
  if (!file) {
    throw unreadable();
  }
  await_pipe(descriptor, path);
  require_size_at_most(max_bytes, descriptor, path);
  std::string text;
  std::array<char, 16384> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    text.append(chunk.data(), count);
    require_at_most(max_bytes, text.size(), path);  // A pipe's size is not known in advance.
  }
  if (std::ferror(file.get()) != 0) {
    throw unreadable();
  }
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    const auto converted = to_utf8(std::move(text), "UTF-16");
    if (!converted) {
      throw InputError(cat(printable(path), " is damaged UTF-16. Save it again, as UTF-8"));
    }
    text = *converted;
  }
  text.erase(0, text.size() - without_bom(text).size());
  if (text.find('\r') != std::string::npos) {
    unify_line_ends(text);
  }
  return text;
}

}  // namespace agon
