// Lets the linter read a header game with secrets and simultaneous moves, and all that is made of
// it.
#include "../../examples/prospectors/rules.hpp"

#include <agon/header/erased.hpp>

int main() { return agon::detail::any_game<AgonGame>().has_secrets ? 0 : 1; }
