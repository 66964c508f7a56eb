// Monte Carlo tree search that starts with each board's best swap and widens to weaker ones. Random
// playouts say little about good play, so a new node is rated by its best swap instead. The
// defaults of the real-valued parameters come from `agon tune`.
#include <agon/games/elimination/searching.hpp>
#include <agon/search/mcts.hpp>

namespace {

using agon::elimination::Searching;

class Searcher {
 public:
  explicit Searcher(agon::Controller& controller)
      : common_(controller, {.width = 24, .ties = 4, .narrowing = 1}),
        exploration_(controller.real("exploration", 0.12, 0, 2, "As a share of a typical reward")),
        tempo_(controller.real("tempo", 0.67, 0, 1, "The worth of having the move, likewise")),
        options_{
            .widening =
                controller.real("widening", 1.05, 0, 30, "Moves tried at n visits: this..."),
            .widening_power = controller.real("widening_power", 0.75, 0, 1, "...times n to this"),
            .minimax = controller.real("minimax", 0.08, 0, 1, "Its share in values, beside means"),
            .playout = 0} {}

  void setup(const agon::Setup<agon::Elimination>& setup) {
    options_.threads = common_.threads(setup);
    options_.bytes = Searching::spare_bytes(setup);
    agon::elimination::SwapTreeOptions tree = common_.tree(options_.bytes / 2);
    tree.tempo = tempo_;
    tree_.emplace(tree);
    search_.emplace(options_);
  }

  int operator()(const agon::EliminationEnv& env, agon::Turn& turn) {
    tree_->begin_turn(env.game(), env.state());
    search_->options().exploration = exploration_ * tree_->typical_reward();
    const auto found = search_->search(*tree_, env.state(), common_.limits(turn));
    const int depth = std::min(found.depth + 1, env.observe().moves_left);
    return Searching::finish(*tree_, found.line, depth, found.nodes, turn);
  }

 private:
  Searching common_;
  double exploration_;
  double tempo_;
  agon::MctsOptions options_;
  std::optional<agon::elimination::SwapTree> tree_;
  std::optional<agon::Mcts> search_;
};

}  // namespace

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "Monte Carlo tree search with progressive widening");
  return controller.run(Searcher(controller));
}
