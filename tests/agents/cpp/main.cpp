// Uses every part of the Controller: a set-up step, the turn, printing, and stepping its own copy.
#include <agon/elimination.hpp>

#include <cstdio>
#include <iostream>

namespace {

struct Chatty {
  int size = 0;

  void setup(const agon::Setup<agon::Elimination>& setup) {
    size = setup.options.size;
    std::cout << "{set up}\n";
  }

  int operator()(agon::EliminationEnv& env, agon::Turn& turn) const {
    std::printf("{turn %d}\n", turn.number);
    const int action = env.best_swap().action;
    turn.note = std::to_string(env.step(action).reward + size);
    return action;
  }
};

}  // namespace

int main(int argc, char** argv) { return agon::Controller(argc, argv).run(Chatty{}); }
