// After each colour, finishes the board at random many times. Plays the colour that needed the
// fewest moves on average.
#include <agon/floodit.hpp>
#include <agon/search/sampling.hpp>

#include <vector>

int main(int argc, char** argv) {
  agon::Controller controller(argc, argv, "The colour with the shortest random finishes");
  const int samples =
      controller.integer("samples", 1000, 1, 2'000'000'000, "Finishes to try, if time allows");

  return controller.run([samples](const agon::FloodItEnv& env, agon::Turn& turn) {
    const agon::FloodIt& game = env.game();
    std::vector<int> colors;
    const auto finish = [&](int first) {
      agon::FloodIt::State state = env.state();
      game.apply(state, first);
      while (!game.done(state)) {
        game.moves(state, colors);
        game.apply(state, turn.rng.pick(colors));
      }
      return -state.moves;
    };
    return agon::best_by_sampling(env.moves(), finish,
                                  {.samples = samples, .deadline = turn.deadline.if_enforced()});
  });
}
