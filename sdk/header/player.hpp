// Lets Controller::run() take a function of a header game's Env.
#pragma once

#include <agon/agent/controller.hpp>
#include <agon/header/env.hpp>
#include <agon/header/values.hpp>

#include <optional>

namespace agon {

template <HeaderGame G, class Ai>
class AiPlayer<Env<G>, Ai> final : public Player {
 public:
  explicit AiPlayer(Ai& ai) : ai_(&ai) {}

  /// The build that made this agent saw only its own game.
  [[nodiscard]] std::string game() const override { return ""; }

  void start(const Seating& seating, const Json& options) override {
    Setup<Env<G>> setup{seating, {}};
    read_options(detail::type_of<typename Env<G>::Options>(), options, &setup.options,
                 /*is_complete=*/false);
    env_.emplace(MatchSetup<typename Env<G>::Options>{setup.options, seating.seats, seating.map});
    detail::set_up(*ai_, setup);
  }

  void move(const Json& observation, Turn& turn, Json& action) override {
    // Rebuilt every turn, so nothing that `ai` does to it can put the agent out of step.
    typename Env<G>::Observation seen{};
    read_observation(detail::type_of<decltype(seen)>(), observation, &seen);
    Env<G> env = env_.value();
    env.restore(seen, turn.seat, turn.rng);
    const typename G::Action chosen = detail::ask(*ai_, env, turn);
    write_value(detail::type_of<typename G::Action>(), &chosen, action);
  }

 private:
  Ai* ai_;
  std::optional<Env<G>> env_;
};

}  // namespace agon
