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

void append_utf8(std::string& out, char32_t code) {
  const unsigned extra =
      (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  constexpr std::array<unsigned, 4> kLead{0, 0xC0, 0xE0, 0xF0};
  out += static_cast<char>(kLead[extra] | code >> (6 * extra));
  for (unsigned i = extra; i-- > 0;) {
    out += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
  }
}

/// `bytes` starts with its byte order mark.
std::string from_utf16(std::string_view bytes) {
  const std::size_t high = bytes.front() == '\xFE' ? 0 : 1;
  const auto unit = [&](std::size_t at) {
    return static_cast<char32_t>(static_cast<unsigned char>(bytes[at + high])) << 8U |
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::string out;
  for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10U == 0x36 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
    }
    append_utf8(out, code);
  }
  return out;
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
    text = from_utf16(text);
  }
  text.erase(0, text.size() - without_bom(text).size());
  if (text.find('\r') != std::string::npos) {
    unify_line_ends(text);
  }
  return text;
}

}  // namespace agon
