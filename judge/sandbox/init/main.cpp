#include "judge/sandbox/init/init.hpp"

#include <unistd.h>

#include <cstdio>
#include <string_view>

void agon::judge::init::die(const char* what) {
  std::perror(what);
  ::_exit(1);
}

int main(int argc, char** argv) {
  const std::string_view mode = argc > 4 ? argv[1] : "";
  if (mode == "run") {
    return agon::judge::init::run(argv + 2);
  }
  if (mode == "enter") {
    return agon::judge::init::enter(argv + 2);
  }
  std::fputs("agon-init is started by agon, not by hand\n", stderr);
  return 2;
}
