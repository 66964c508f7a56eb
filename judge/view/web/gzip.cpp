#include "judge/view/web/gzip.hpp"

#include <zlib.h>

#include <array>
#include <new>

namespace agon::judge::web {
namespace {

constexpr int kGzipWindowBits = 15 + 16;  // Adding 16 asks for gzip's header.
constexpr int kGzipLevel = 4;  // Level 6 takes three times as long, and saves a twentieth.
constexpr int kGzipMemoryLevel = 8;

/// Calls `step` until the stream ends. With sound input, zlib fails only for lack of memory.
template <class Step>
std::string run_zlib(z_stream& stream, std::string_view input, Step step, int (*end)(z_streamp)) {
  stream.next_in = reinterpret_cast<const Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  std::string output;
  std::array<char, 16384> chunk{};
  int status = Z_OK;
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = chunk.size();
    status = step();
    output.append(chunk.data(), chunk.size() - stream.avail_out);
  }
  end(&stream);
  if (status != Z_STREAM_END) {
    throw std::bad_alloc();
  }
  return output;
}

}  // namespace

std::string gzip(std::string_view bytes) {
  z_stream stream{};
  deflateInit2(&stream, kGzipLevel, Z_DEFLATED, kGzipWindowBits, kGzipMemoryLevel, Z_FILTERED);
  return run_zlib(stream, bytes, [&] { return deflate(&stream, Z_FINISH); }, deflateEnd);
}

std::string gunzip(std::string_view packed) {
  z_stream stream{};
  inflateInit2(&stream, kGzipWindowBits);
  return run_zlib(stream, packed, [&] { return inflate(&stream, Z_NO_FLUSH); }, inflateEnd);
}

}  // namespace agon::judge::web
