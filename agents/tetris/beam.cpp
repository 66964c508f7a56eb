// Searches far ahead in the known sequence. It keeps the well nearly full, where rows score most.
#include <agon/protocol/text.hpp>
#include <agon/tetris.hpp>

#include <algorithm>
#include <optional>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Beam search over the known sequence");
  agon::tetris::PlannerOptions options;
  options.width =
      controller.integer("width", options.width, 1, 1'000'000, "Boards kept, if the limits allow");
  options.lookahead = controller.integer("lookahead", options.lookahead, 1, 1000, "Pieces ahead");
  options.lines_share = controller.real("lines_share", options.lines_share, 0, 1,
                                        "The most of the beam with the same rows cleared");

  std::optional<agon::tetris::Planner> planner;
  return controller.run([&](const agon::TetrisEnv& env, agon::Turn& turn) {
    const bool first = !planner;
    if (first) {
      // A board's share of the memory: its offers, and a link on every level.
      const int boards_per_mb = (1 << 20) / (4096 + 16 * options.lookahead);
      options.width = std::min<std::int64_t>(options.width,
                                             std::int64_t{turn.limits.memory_mb} * boards_per_mb);
      planner.emplace(env.game(), options);
    }
    const int left = env.options().pieces - env.state().placed;
    const double piece_ms = 0.25 * turn.time_ms + 0.5 * turn.bank_ms / left;
    const auto placement = planner->next(env.state(), turn.deadline_with_bank(0.5), piece_ms);
    if (first || env.state().placed % 100 == 0) {
      turn.note = agon::cat("expects ", planner->horizon().score, " points after ",
                            planner->horizon().placed, " pieces");
    }
    return env.steps_to(placement);
  });
}
