#include "judge/platform/gzip.hpp"
#include "judge/platform/libraries.hpp"
#include "judge/platform/temporary.hpp"

#include <array>
#include <memory>
#include <new>

namespace agon::judge {
namespace {

constexpr int kGzipWindowBits = 15 + 16;  // Adding 16 asks for gzip's header.
constexpr int kGzipLevel = 4;  // Level 6 takes three times as long, and saves a twentieth.
constexpr int kGzipMemoryLevel = 8;

/// Calls `step` until the stream ends. With valid input, zlib fails only for lack of memory.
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

Fd open_compressed(const fs::path& file, std::size_t max_bytes) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> packed(open_gzip(open_file(file), file),
                                                          &gzclose);
  const TemporaryFile plain;
  const Fd out = create_file(plain.path(), /*overwrite=*/true);
  std::vector<char> chunk(std::size_t{1} << 16U);
  std::size_t total = 0;
  for (int count = 0; (count = gzread(packed.get(), chunk.data(), chunk.size())) != 0;) {
    total += count;
    if (count < 0 || total > max_bytes) {
      throw InputError(fmt::format("{} is damaged, or holds more than {} MiB",
                                   printable(file.string()), max_bytes >> 20U));
    }
    write_all(out, {chunk.data(), static_cast<std::size_t>(count)}, plain.path());
  }
  return open_file(plain.path());
}

}  // namespace agon::judge
