// Solves the board on its first turn, and plays that solution.
#include <agon/floodit.hpp>
#include <agon/protocol/text.hpp>
#include <agon/search/plan.hpp>

#include <algorithm>
#include <string>

namespace {

std::string summary(const agon::floodit::Solution& solution, int played) {
  const std::string moves = agon::cat(played + std::ssize(solution.colors), " moves, ");
  if (solution.proven()) {
    return agon::cat(moves, "the fewest possible; ", solution.expanded, " nodes");
  }
  return agon::cat(moves, "not proven: out of ",
                   solution.end == agon::AStarEnd::out_of_memory ? "memory" : "time", "; at least ",
                   played + solution.lower_bound, " are needed");
}

}  // namespace

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "A shortest solution, by A*");
  const double bank = controller.real("bank", 0.8, 0, 0.95, "The part of the bank that it may use");

  agon::Plan<agon::FloodItEnv> plan;
  std::string note;
  return controller.run([&](const agon::FloodItEnv& env, agon::Turn& turn) {
    if (!plan.fits(env)) {
      constexpr int kOwnMb = 8;  // What the program needs beside its search.
      const std::size_t search_mb = std::max(1, (turn.limits.memory_mb - kOwnMb) / 10 * 9);
      const auto solution = agon::floodit::solve(
          env.board(), {.deadline = turn.deadline_with_bank(bank), .bytes = search_mb << 20U});
      plan.set(env, solution.colors);
      note = summary(solution, env.score());
    }
    turn.note = note;
    return plan.next();
  });
}
