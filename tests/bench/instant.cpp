// An Elimination agent that does no work of its own, so that a match times the judge alone. It
// reads each line only as far as the turn's number.
#include <array>
#include <charconv>
#include <cstdio>
#include <string_view>

int main() {
  constexpr std::string_view kTurn = R"({"type":"turn","turn":)";
  std::array<char, 4096> line{};
  while (std::fgets(line.data(), line.size(), stdin) != nullptr) {
    const std::string_view text = line.data();
    if (text.starts_with(kTurn)) {
      unsigned turn = 0;
      std::from_chars(text.data() + kTurn.size(), text.data() + text.size(), turn);
      std::printf("{\"turn\":%u,\"action\":%u}\n", turn, turn * 2654435761U % 160'000);
    } else if (text.starts_with(R"({"type":"start")")) {
      std::puts(R"({"ready":true})");
    }
    std::fflush(stdout);
  }
}
