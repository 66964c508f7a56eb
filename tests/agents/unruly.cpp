// An Elimination agent that misbehaves, at its first move, in the way that its argument names. It
// starts far quicker than a script, which counts over thousands of matches.
#include <agon/elimination.hpp>

#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

namespace {

void say(int channel, const std::string& text) {
  for (std::size_t done = 0; done < text.size();) {
    const ssize_t count = ::write(channel, &text[done], text.size() - done);
    done += count > 0 ? count : text.size();
  }
}

void misbehave(const std::string& way, int channel) {
  if (way == "crash") {
    std::raise(SIGSEGV);
  } else if (way == "quit") {
    ::_exit(0);
  } else if (way == "sleep") {
    std::this_thread::sleep_for(std::chrono::minutes(1));
  } else if (way == "garble") {
    say(channel, "{not JSON\n");
  } else if (way == "flood") {
    say(channel, std::string(2 << 20, 'x'));
  } else if (way == "hoard") {
    const std::vector<char> hoard(256 << 20, 1);
    std::this_thread::sleep_for(std::chrono::minutes(1));
    std::cout << hoard[::getpid()];
  } else if (way == "orphan" && ::fork() == 0) {
    ::setsid();
    std::this_thread::sleep_for(std::chrono::minutes(10));
    ::_exit(0);
  } else if (way == "chatter") {
    std::cout << std::string(20'000, 'x') << "\033[2J\xFF\n";
  }
}

}  // namespace

int main(int argc, char** argv) {
  const int channel = ::dup(STDOUT_FILENO);
  const std::string way = argc > 1 ? argv[1] : "";
  return agon::Controller(argc, argv).run([&](const agon::EliminationEnv& env, agon::Turn& turn) {
    if (turn.number < 2) {
      misbehave(way, channel);
    }
    return way == "cheat" ? -1 : turn.rng.below(env.action_count());
  });
}
