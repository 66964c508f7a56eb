#include "judge/platform/files.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/data.hpp"

#include <doctest/doctest.h>

TEST_CASE("the fuzzers' seeds, and the inputs that once broke a parser, do no harm") {
  for (const auto& [name, target] : agon::fuzz::targets()) {
    int inputs = 0;
    for (const auto& entry :
         agon::judge::fs::directory_iterator(agon::test::data_path("fuzz/" + name))) {
      INFO(entry.path().string());
      CHECK_NOTHROW(target(agon::judge::read_all(agon::judge::open_file(entry.path()))));
      ++inputs;
    }
    CHECK(inputs > 0);
  }
}
