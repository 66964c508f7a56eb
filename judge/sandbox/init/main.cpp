#include "judge/sandbox/init/init.hpp"

#include <cstdio>
#include <string_view>

int main(int argc, char** argv) {
  namespace init = agon::judge::init;
  const std::string_view mode = argc > 4 ? argv[1] : "";
  if (mode == "run" || mode == "serve") {
    init::execute_agent(mode == "run" ? init::run(argv + 2) : init::serve(argv + 2));
  }
  if (mode == "enter" || mode == "limit") {
    return mode == "enter" ? init::enter(argv + 2) : init::limit(argv + 2);
  }
  std::fputs("agon-init is started by agon, not by hand\n", stderr);
  return 2;
}
