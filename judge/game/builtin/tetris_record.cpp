#include "judge/game/builtin/tetris_record.hpp"

#include <agon/games/tetris/rules.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>

namespace agon::tetris {
namespace {

constexpr auto kNotFound = std::string_view::npos;

/// Takes a last line such as "881136" or "score: 881,136" off `text`.
std::optional<std::int64_t> take_score(std::string_view& text) {
  const std::size_t newline = text.rfind('\n');
  if (newline == kNotFound) {
    return std::nullopt;
  }
  std::string line = lower_case(text.substr(newline + 1));
  std::erase_if(line, [](char c) { return std::string_view(" \t,:=/#").find(c) != kNotFound; });
  const auto score = parse_number<std::int64_t>(line.substr(line.starts_with("score") ? 5 : 0));
  if (score) {
    text = text.substr(0, newline);
  }
  return score;
}

/// The text between the first quotes of a playRecord call, or of a text that starts with a quote.
/// Any other text is returned unchanged.
std::string_view unquoted(std::string_view text) {
  constexpr std::string_view kQuotes = "'\"`";
  const std::size_t call = lower_case(text).find("playrecord");
  const std::size_t open = text.find_first_of(kQuotes, call == kNotFound ? 0 : call);
  if (call == kNotFound && open != 0) {
    return text;
  }
  const std::size_t close = open == kNotFound ? kNotFound : text.find(text[open], open + 1);
  if (close == kNotFound) {
    throw InputError("the record must stand between two quotes, as in playRecord('N,D19')");
  }
  if (call == kNotFound && close + 1 < trim(text).size()) {
    return text;  // Each step has its own quotes.
  }
  return text.substr(open + 1, close - open - 1);
}

void add_word(std::vector<Steps>& actions, std::string word) {
  if (word.front() >= 'a' && word.front() <= 'z') {
    word.front() += 'A' - 'a';
  }
  if (word == "N") {
    if (!actions.empty() && actions.back().empty()) {
      throw InputError("it has no step; only the last N may be bare");
    }
    actions.emplace_back();
  } else if (actions.empty()) {
    throw InputError(
        cat("a record starts with N, as in N,C1,L1,D18, not with ", excerpt(word, 20)));
  } else if (word.front() == 'N') {
    actions.emplace_back();
    throw InputError(cat("N stands alone between commas, unlike ", excerpt(word, 20)));
  } else {
    actions.back().add(word.front(), Steps(word).size());
  }
}

}  // namespace

Record parse_record(std::string_view text) {
  constexpr std::string_view kGaps = ", \t\r\n\"\x1A";
  Record record;
  std::string_view body = trim(text);
  record.stated_score = take_score(body);
  try {
    body = unquoted(body);
  } catch (const InputError& error) {
    record.fault = error.what();
    return record;
  }
  // Reading one action more than any game can have is enough to show that it is over.
  for (auto at = body.find_first_not_of(kGaps);
       at != kNotFound && std::ssize(record.actions) <= Tetris::kMaxPieces;) {
    const std::size_t end = body.find_first_of(kGaps, at);
    try {
      add_word(record.actions, std::string(body.substr(at, end - at)));
    } catch (const InputError& error) {
      const std::size_t piece = std::max<std::size_t>(record.actions.size(), 1);
      record.fault = cat("line ", 1 + std::count(&text.front(), &body[at], '\n'), ", piece ", piece,
                         ": ", error.what());
      record.actions.resize(piece - 1);
      return record;
    }
    at = body.find_first_not_of(kGaps, end);
  }
  if (record.actions.empty()) {
    record.fault = "it holds no record, such as N,C1,L1,D18,N,R1,D19";
  }
  return record;
}

std::string record_text(std::span<const Steps> actions) {
  std::string text;
  for (const Steps& steps : actions) {
    text += text.empty() ? "N" : ",N";
    text += steps.empty() ? "" : ',' + steps.text();
  }
  return text;
}

}  // namespace agon::tetris
