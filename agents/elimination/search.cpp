// Alpha-beta over each board's best few swaps, as deep as the time allows.
#include <agon/games/elimination/searching.hpp>
#include <agon/search/alphabeta.hpp>

namespace {

using agon::elimination::Searching;

class Searcher {
 public:
  explicit Searcher(agon::Controller& controller)
      : common_(controller, {}),
        depth_(controller.integer("depth", 100, 2, 200, "The most moves to look ahead")) {}

  void setup(const agon::Setup<agon::Elimination>& setup) {
    const std::size_t bytes = Searching::spare_bytes(setup);
    tree_.emplace(common_.tree(bytes / 2));
    // The tree's horizon is one more move: the best swap.
    search_.emplace(agon::AlphaBetaOptions{depth_ - 1, common_.threads(setup), bytes / 4});
  }

  int operator()(const agon::EliminationEnv& env, agon::Turn& turn) {
    tree_->begin_turn(env.game(), env.state());
    const auto found = search_->search(*tree_, env.state(), common_.limits(turn));
    const int depth = std::min(found.depth + 1, env.observe().moves_left);
    // The search's value is the lead at its horizon. `agon review` wants the gain from now on.
    turn.numbers["value"] = found.value - (env.score(turn.seat) - env.score(1 - turn.seat));
    return Searching::finish(*tree_, found.line, depth, found.nodes, turn);
  }

 private:
  Searching common_;
  int depth_;
  std::optional<agon::elimination::SwapTree> tree_;
  std::optional<agon::AlphaBeta> search_;
};

}  // namespace

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Alpha-beta, as deep as the time allows");
  return controller.run(Searcher(controller));
}
