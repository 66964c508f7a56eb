#include "judge/platform/temporary.hpp"
#include "judge/store/manifest.hpp"

#include <doctest/doctest.h>

namespace agon::judge::test {

TEST_CASE("writing parameters leaves the line ends of an agent.toml as they are") {
  for (const char* end : {"\n", "\r\n"}) {
    const TemporaryFile manifest("agent.toml");
    write_file(manifest.path(), fmt::format("[parameters]{0}depth = 1{0}", end),
               /*overwrite=*/false);
    write_parameters(real_path(manifest.path().parent_path()), {{"depth", "2"}});
    CHECK(read_all(open_file(manifest.path())) == fmt::format("[parameters]{0}depth = 2{0}", end));
  }
}

}  // namespace agon::judge::test
