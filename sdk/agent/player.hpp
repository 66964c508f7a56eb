// An agent as the protocol loop sees it, and the adapter that makes one from an author's `ai`.
#pragma once

#include <agon/agent/turn.hpp>
#include <agon/game.hpp>

#include <memory>
#include <string>
#include <type_traits>

namespace agon {

class Player {
 public:
  virtual ~Player() = default;

  /// Empty if it plays any game.
  [[nodiscard]] virtual std::string game() const = 0;
  virtual void start(const Seating& seating, const Json& options) = 0;
  virtual void move(const Json& observation, Turn& turn, Json& action) = 0;
};

template <class Environment, class Ai>
class AiPlayer final : public Player {
  using G = Environment::Game;

 public:
  explicit AiPlayer(Ai& ai) : ai_(&ai) {}

  [[nodiscard]] std::string game() const override { return G::Codec::info().name; }

  void start(const Seating& seating, const Json& options) override {
    setup_ = {seating, G::Codec::read_options(options)};
    detail::set_up(*ai_, setup_);
  }

  void move(const Json& observation, Turn& turn, Json& action) override {
    // Rebuilt every turn, so nothing that `ai` does to it can put the agent out of step.
    Position<G> position =
        G::restore(setup_.options, G::Codec::read_observation(observation), turn.rng, game_);
    game_ = position.game;
    Environment env(std::move(position));
    G::Codec::write_action(action, detail::ask(*ai_, env, turn));
  }

 private:
  Ai* ai_;
  Setup<G> setup_;
  std::shared_ptr<const G> game_;
};

namespace detail {

template <class Result, class First, class... Rest>
std::remove_cvref_t<First> first_parameter(Result (*)(First, Rest...));

template <class Result, class Class, class First, class... Rest>
std::remove_cvref_t<First> first_parameter(Result (Class::*)(First, Rest...));

template <class Result, class Class, class First, class... Rest>
std::remove_cvref_t<First> first_parameter(Result (Class::*)(First, Rest...) const);

template <class Result, class Class, class First, class... Rest>
std::remove_cvref_t<First> first_parameter(Result (Class::*)(First, Rest...) &);

template <class Result, class Class, class First, class... Rest>
std::remove_cvref_t<First> first_parameter(Result (Class::*)(First, Rest...) const&);

template <class Ai>
auto first_parameter(const Ai&) -> decltype(first_parameter(&Ai::operator()));

/// The environment that a function or function object takes.
template <class Ai>
using EnvironmentOf = decltype(first_parameter(std::declval<Ai&>()));

}  // namespace detail

}  // namespace agon
