# shellcheck shell=sh
# game.sh COMPILER RULES HIGHER_IS_BETTER SECRETS [check]: builds a header game into .agon/game, which
# holds all that its agents get. SECRETS is "stated" if game.toml has that key. With `check`, it builds
# only the program, and with sanitizers.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

compiler=$1 rules=$2 out=.agon/game
mkdir -p "$out"
rules_and_sign="#include <agon/rules.hpp>
#include \"$rules\"
template <> inline constexpr bool agon::kHigherIsBetter<AgonGame> = $3;"
cat >"$out/agon_game.hpp" <<END
// Agon wrote this file. It gives an agent the game's rules, its environment and the searches.
#pragma once
$rules_and_sign
#include <agon/header/player.hpp>
#include <agon/header/search.hpp>
namespace agon { using GameEnv = Env<AgonGame>; }
END
cat >"$scratch/game.cpp" <<END
$rules_and_sign
#include <agon/header/erased.hpp>
static_assert(std::string_view("$4") == "stated" || !agon::detail::HasSecrets<AgonGame>,
              "the rules have an Observation, so game.toml must say: secrets = true");
extern "C" [[gnu::visibility("default")]] const agon::AnyGame* agon_game() {
  return &agon::detail::any_game<AgonGame>();
}
END
cat >"$scratch/main.cpp" <<END
namespace agon {
struct AnyGame;
int run_game_program(const AnyGame& game, int argc, char** argv);
}
extern "C" const agon::AnyGame* agon_game();
int main(int argc, char** argv) { return agon::run_game_program(*agon_game(), argc, argv); }
END

if [ "${5:-}" = check ]; then
  set -- -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
else
  set -- -O2 -fPIC -fvisibility=hidden
fi
# Fused arithmetic would round differently on some machines, and logs would not replay there.
if ! LC_ALL=C "$compiler" -std=gnu++20 -ffp-contract=off -Wfatal-errors -Werror=return-type "$@" -iquote . \
  -MMD -MF "$scratch/included" -c "$scratch/game.cpp" -o "$scratch/game.o" 2>"$scratch/errors"; then
  if grep -q "error: .*AgonGame" "$scratch/errors"; then
    echo "$rules: it must end with AGON_GAME(the name of the rules' struct)"
  elif grep -q "error: static.assert" "$scratch/errors"; then
    sed -n 's/.*error: static.assert[a-z]* failed[^:]*: /the rules do not fit Agon: /p' "$scratch/errors"
    sed -n "s/.*In instantiation of 'agon::Type agon::detail::describe() \[with T = \([^];]*\).*/The type is \1/p" "$scratch/errors"
  else
    grep -Ev '^(In file included|  *from |compilation terminated)' "$scratch/errors" | cut -c 1-300 | tail -n 12
  fi >&2
  exit 1
fi

if [ "$(uname)" = Linux ]; then
  # Agents load the game in their own sandboxes, which may lack this compiler's libraries.
  set -- "$@" -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL
fi
library=
if [ "$1" = -O2 ]; then
  "$compiler" "$@" -pthread -shared "$scratch/game.o" -lagon -o "$out/agon_game.so" &
  library=$!
fi
"$compiler" "$@" -pthread "$scratch/main.cpp" "$scratch/game.o" -lagon -o "$out/agon_game"
[ -z "$library" ] || wait "$library"

# Agents get the headers that the rules include, and no other file of the folder.
sed 's/\\ /\x01/g' "$scratch/included" | tr ' ' '\n' | tr '\001' ' ' | while IFS= read -r file; do
  case $file in /* | ../* | */../*) continue ;; esac
  if [ -f "$file" ]; then
    mkdir -p "$out/$(dirname "$file")"
    cp "$file" "$out/$file"
  fi
done
