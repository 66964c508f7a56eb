#include "judge/player/codecs/saiblo_frames.hpp"

#include <boost/endian/conversion.hpp>

#include <utility>

namespace agon::judge::saiblo {
namespace {

constexpr std::size_t kWordBytes = 4;

std::uint32_t word_at(std::string_view bytes) {
  return boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(bytes.data()));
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
    throw InputError(fmt::format("wrote a line of more than {} bytes", max_bytes));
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
    throw InputError(rest[0] >= '\t' && rest[0] <= '~'
                         ? fmt::format("wrote {} to its standard output with no length before it",
                                       excerpt(rest, 60))
                         : fmt::format("announced a message of {} bytes, over the limit of {}",
                                       length, max_bytes));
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
  std::string bytes(kWordBytes, 0);
  boost::endian::store_big_u32(reinterpret_cast<unsigned char*>(bytes.data()), body.size());
  return bytes.append(body);
}

std::optional<std::string> FrameCodec::encode(const Request& request) {
  const auto* raw = std::get_if<RawMessage>(&request);
  return raw != nullptr ? std::optional(raw->bytes) : std::nullopt;
}

std::optional<Response> FrameCodec::decode(std::string_view bytes, CapturedOutput& /*output*/) {
  frames_.append(bytes);
  try {
    std::optional<Frame> frame = frames_.next(max_bytes_);
    return frame ? std::optional(Response{.text = std::move(frame->body)}) : std::nullopt;
  } catch (const InputError& error) {
    return Response{Verdict::output, error.what()};
  }
}

}  // namespace agon::judge::saiblo
