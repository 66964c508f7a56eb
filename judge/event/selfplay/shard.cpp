#include "judge/event/selfplay/shard.hpp"
#include "judge/event/tournament/results.hpp"
#include "judge/game/replay.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

namespace agon::judge::selfplay {
namespace {

constexpr std::size_t kMaxShardBytes = std::size_t{2} << 30U;
constexpr std::size_t kMaxNumberNames = 64;

static_assert(std::endian::native == std::endian::little);

void require_small(std::size_t bytes) {
  if (bytes > kMaxShardBytes) {
    throw InputError("a shard would pass 2 GiB. Give a smaller --shard-games, or shorter games");
  }
}

/// The bytes of an .npy file of version 1.0.
std::string npy_file(std::string_view type, std::size_t rows, const std::vector<int>& shape,
                     std::string_view bytes) {
  constexpr std::size_t kBeforeHeader = 10;
  constexpr std::size_t kAlignment = 64;
  std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({},{})}}",
                                   type, rows, fmt::join(shape, ","));
  header.append(kAlignment - 1 - (kBeforeHeader + header.size()) % kAlignment, ' ') += '\n';
  std::string file = "\x93NUMPY";
  for (const std::size_t byte :
       {std::size_t{1}, std::size_t{0}, header.size(), header.size() >> 8U}) {
    file += static_cast<char>(byte);
  }
  return file.append(header).append(bytes);
}

}  // namespace

void Shard::grow(std::size_t bytes) { require_small(bytes_ += bytes); }

template <class Value>
void Shard::put(const std::string& name, Value value) {
  Column& column = columns_[name];
  constexpr const char* kNumberType = std::is_same_v<Value, float> ? "<f4" : "<i8";
  column.type = std::is_same_v<Value, bool> ? "|b1" : kNumberType;
  column.bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  grow(sizeof value);
}

void Shard::put_text(const std::string& name, std::string text) {
  grow(text.size());
  texts_[name].push_back(std::move(text));
}

void Shard::put_numbers(const MoveNumbers& numbers) {
  for (const auto& [given, value] : numbers) {
    std::string name = given;  // It becomes the name of a file in the archive.
    std::ranges::replace_if(
        name, [](unsigned char each) { return std::isalnum(each) == 0 && each < 0x80; }, '_');
    if (numbers_.size() < kMaxNumberNames || numbers_.contains(name)) {
      numbers_[name].resize(rows_ + 1, NAN);
      numbers_[name].back() = std::abs(value) < 1e38 ? static_cast<float>(value) : NAN;
    }
  }
}

void Shard::add(const fs::path& log, const GamePtr& game, std::int64_t number,
                const std::vector<int>& agents) {
  std::vector<int> seats;
  Replay replay(log, game);
  while (!replay.next_round().empty()) {
    for (const Play& play : replay.next_round()) {
      const auto* move = std::get_if<MoveRecord>(&play);
      if (move == nullptr) {
        continue;
      }
      const Json& action = move->action;
      const std::optional<MoveArrays> arrays = replay.presenter().arrays(action);
      if (arrays) {
        Column& boards = columns_.try_emplace("board", Column{"|u1", arrays->shape}).first->second;
        if (boards.shape != arrays->shape) {
          throw InputError("the boards of one shard must have one size");
        }
        boards.bytes.append(arrays->board.begin(), arrays->board.end());
        grow(arrays->board.size());
        put<std::int64_t>("action", arrays->action);
      } else {
        put_text("observation", dump(replay.referee().observe(move->seat)));
        put("action", action.is_number_integer() ? action.get<std::int64_t>() : -1);
      }
      if (!arrays || !action.is_number_integer()) {
        put_text("action_json", dump(action));
      }
      put("reward", static_cast<float>(move->reward));
      put("game", number);
      put<std::int64_t>("turn", move->turn);
      put<std::int64_t>("seat", move->seat);
      put<std::int64_t>("agent", agents.at(move->seat));
      put_numbers(move->numbers);
      seats.push_back(move->seat);
      ++rows_;
    }
    replay.advance(nullptr);
  }
  const ResultRecord result = replay.verify();
  const bool has_forfeit = std::ranges::any_of(
      result.seats, [](const SeatResult& seat) { return seat.verdict != Verdict::ok; });
  const tournament::Played played{tournament::played_seats(result)};
  for (const int& seat : seats) {
    put("score", static_cast<float>(result.seats.at(seat).score));
    put("result", result.seats.size() > 1 ? static_cast<float>(played.points(seat)) : NAN);
    put("done", &seat == &seats.back());
    put("forfeit", has_forfeit);
  }
}

void Shard::write(const fs::path& file) const {
  ZipContent content;
  for (const auto& [name, column] : columns_) {
    content[name + ".npy"] = npy_file(column.type, rows_, column.shape, column.bytes);
  }
  for (const auto& [name, texts] : texts_) {
    const std::size_t width = std::ranges::max(texts, {}, &std::string::size).size();
    require_small(width * rows_);
    std::string bytes;
    for (const std::string& text : texts) {
      bytes.append(text).append(width - text.size(), '\0');
    }
    content[name + ".npy"] = npy_file(fmt::format("|S{}", width), rows_, {}, bytes);
  }
  for (const auto& [name, given] : numbers_) {
    std::vector<float> values = given;
    values.resize(rows_, NAN);
    content[fmt::format("number_{}.npy", name)] = npy_file(
        "<f4", rows_, {}, {reinterpret_cast<const char*>(values.data()), rows_ * sizeof(float)});
  }
  write_zip(file, content, ZipKind::data);
}

}  // namespace agon::judge::selfplay
