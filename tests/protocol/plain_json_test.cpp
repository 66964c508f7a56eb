// The short cut must agree with the library wherever it does not decline.
#include <agon/protocol/plain_json.hpp>
#include <agon/random.hpp>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

namespace agon::test {
namespace {

/// Equal values can still differ in the type of a number.
bool identical(const Json& one, const Json& other) {
  return one.type() == other.type() && one == other &&
         (!one.is_structured() || std::equal(one.begin(), one.end(), other.begin(), identical));
}

/// Returns whether the short cut took the text.
bool check_against_library(const std::string& text) {
  CAPTURE(text);
  const Json expected = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  Json found;
  const bool taken = plain_json::read(text, 8, found);
  if (taken) {
    REQUIRE(identical(found, expected));
  }
  if (!expected.is_discarded()) {
    REQUIRE(dump(expected) == expected.dump());
  }
  return taken;
}

}  // namespace

TEST_CASE("plain JSON is taken, and all else is left to the library") {
  for (const char* text : {"0", " [ ] ", "{}", R"({"a":1,"a":[null]})", "-9223372036854775808",
                           "18446744073709551615", R"({"turn": 3, "action": "C1,L1"})"}) {
    CHECK(check_against_library(text));
  }
  for (const char* text :
       {"", "-", "-0", "01", "+1", "1.0", "1e3", "18446744073709551616", "[1,]", R"({"a":1,})",
        R"("\n")", R"("a\"")", "\"\xC3\xA9\"", "\"\t\"", "nul", "1 2", "[[[[[[[[[]]]]]]]]]"}) {
    CHECK_FALSE(check_against_library(text));
  }
}

TEST_CASE("every byte that needs an escape is found, wherever it stands") {
  for (int byte = 0; byte < 256; ++byte) {
    for (std::size_t at = 0; at < 19; ++at) {
      std::string text(19, at % 2 == 0 ? ' ' : '~');
      text[at] = static_cast<char>(byte);
      REQUIRE(plain_json::needs_no_escape(text) ==
              (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'));
    }
  }
}

TEST_CASE("damaged messages are read as the library reads them") {
  const std::string message =
      R"({"history":[{"seat":0,"action":-17}],"rows":["0123456789",""],"a":true,"b":[false,null,{}]})";
  const std::string_view letters = "{}[],:\"\\ \t0019-+.eEtfn\x7F\xC3";
  Rng rng(1);
  int taken = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text = message;
    for (int edits = 1 + rng.below(2); edits > 0; --edits) {
      text.replace(rng.below(static_cast<int>(text.size())), rng.below(3), rng.below(2),
                   rng.pick(letters));
    }
    taken += check_against_library(text) ? 1 : 0;
  }
  CHECK(taken > 2'000);
  CHECK(taken < 18'000);
}

}  // namespace agon::test
