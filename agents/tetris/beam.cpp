// Searches far ahead in the known sequence. It keeps the well nearly full, where rows score most.
#include <agon/games/tetris/network.hpp>
#include <agon/protocol/text.hpp>
#include <agon/tetris.hpp>

#include <algorithm>
#include <memory>
#include <optional>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Beam search over the known sequence");
  agon::tetris::PlannerOptions options;
  options.width =
      controller.integer("width", 8000, 1, 1'000'000, "Boards kept, if the limits allow");
  options.lookahead = controller.integer("lookahead", options.lookahead, 1, 1000, "Pieces ahead");
  options.lines_share = controller.real("lines_share", options.lines_share, 0, 1,
                                        "The most of the beam with the same rows cleared");
  agon::tetris::BoardPrices& prices = options.prices;
  prices.cell = controller.real("cell", prices.cell, 0, 100, "The price of a filled cell");
  prices.hole = controller.real("hole", prices.hole, -200, 100, "The price of a covered cell");
  prices.ready_row =
      controller.real("ready_row", prices.ready_row, -100, 200, "The price of a row with one gap");
  prices.height =
      controller.real("height", prices.height, -100, 100, "The price of a row's height");
  controller.file("A network from `agon train tetris network`", [&](const std::string& path) {
    using agon::tetris::Network;
    options.network = std::make_shared<const Network>(Network::read(path));
  });

  agon::tetris::Network::trained();  // Loads it now, during start-up, and not on the first move.

  std::optional<agon::tetris::Planner> planner;
  return controller.run([&](const agon::TetrisEnv& env, agon::Turn& turn) {
    const bool first = !planner || turn.number == 0;  // One process may play several matches.
    if (first) {
      // Each board needs memory for its candidate moves, and for a link on every level.
      const int boards_per_mb = (1 << 20) / (4096 + 16 * options.lookahead);
      options.width = std::min<std::int64_t>(options.width,
                                             std::int64_t{turn.limits.memory_mb} * boards_per_mb);
      options.threads = turn.limits.cores;
      planner.emplace(env.game(), options);
    }
    const int left = env.options().pieces - env.state().placed;
    const double piece_ms = 0.25 * turn.time_ms + 0.9 * turn.bank_ms / left;
    const auto placement = planner->next(env.state(), turn.deadline_with_bank(0.5), piece_ms);
    if (first || env.state().placed % 100 == 0) {
      turn.note = agon::cat("expects ", planner->horizon().score, " points after ",
                            planner->horizon().placed, " pieces");
    }
    return env.steps_to(placement);
  });
}
