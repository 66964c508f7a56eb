// What the rules.hpp of a header game includes. docs/header-games.md is the reference.
#pragma once

#include <agon/header/requirements.hpp>

/// Ends a rules.hpp, and names the struct that holds the rules.
#define AGON_GAME(...)                                           \
  static_assert(::agon::detail::check_rules<__VA_ARGS__>());     \
  template <>                                                    \
  inline constexpr bool agon::kIsHeaderGame<__VA_ARGS__> = true; \
  using AgonGame = __VA_ARGS__;
