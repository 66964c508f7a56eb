// Plays the colour that adds the most cells to the region.
#include <agon/floodit.hpp>

#include <algorithm>

namespace {

int ai(const agon::FloodItEnv& env) {
  return std::ranges::max(env.moves(), {}, [&](int color) { return env.gain(color); });
}

}  // namespace

int main(int argc, char** argv) { return agon::Controller(argc, argv).run(ai); }
