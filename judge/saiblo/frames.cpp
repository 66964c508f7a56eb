#include "judge/saiblo/frames.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <utility>

namespace agon::saiblo {
namespace {

constexpr std::size_t kWordBytes = 4;

/// Most significant byte first.
std::uint32_t word_at(std::string_view bytes) {
  std::uint32_t word = 0;
  for (const char byte : bytes.substr(0, kWordBytes)) {
    word = word << 8U | static_cast<unsigned char>(byte);
  }
  return word;
}

}  // namespace

void FrameReader::append(std::string_view bytes) {
  if (framing_ == Framing::lines) {
    lines_.append(bytes);
  } else {
    buffer_.erase(0, std::exchange(start_, 0)).append(bytes);
  }
}

std::optional<Frame> FrameReader::next_line(std::size_t max_bytes) {
  std::optional<std::string_view> line = lines_.next();
  while (line && trim(*line).empty()) {
    line = lines_.next();
  }
  if (line.value_or(lines_.rest()).size() > max_bytes) {
    throw InputError(cat("wrote a line of more than ", max_bytes, " bytes"));
  }
  return line ? std::optional(Frame{.body = std::string(*line)}) : std::nullopt;
}

std::optional<Frame> FrameReader::next(std::size_t max_bytes) {
  if (framing_ == Framing::lines) {
    return next_line(max_bytes);
  }
  const std::string_view rest = std::string_view(buffer_).substr(start_);
  if (rest.size() < kWordBytes) {
    return std::nullopt;
  }
  const std::size_t length = word_at(rest);
  if (length > max_bytes) {
    // No length that is allowed starts with a letter or a digit.
    throw InputError(
        rest[0] >= '\t' && rest[0] <= '~'
            ? cat("wrote ", excerpt(rest, 60), " to its standard output with no length before it")
            : cat("announced a message of ", length, " bytes, over the limit of ", max_bytes));
  }
  const std::size_t header = framing_ == Framing::targeted ? 2 * kWordBytes : kWordBytes;
  if (rest.size() < header + length) {
    return std::nullopt;
  }
  start_ += header + length;
  return Frame{header > kWordBytes ? static_cast<int>(word_at(rest.substr(kWordBytes))) : kJudger,
               std::string(rest.substr(header, length))};
}

std::string framed(std::string_view body, Framing framing) {
  if (framing == Framing::lines) {
    return std::string(body) + '\n';
  }
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) {
    bytes += static_cast<char>(body.size() >> shift);
  }
  return bytes.append(body);
}

}  // namespace agon::saiblo
