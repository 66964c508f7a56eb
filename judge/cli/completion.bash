# shellcheck shell=bash
# Bash completion for agon. Commands, flags, games and agents are asked of the program itself.

# _agon_section HEADING: the first column of that part of the help on standard input.
_agon_section() {
  sed -n "/^$1:/,/^\$/ s/^  \([^ ][^ ]*\).*/\1/p" | tr , '\n'
}

_agon() {
  local program=${COMP_WORDS[0]} current=${COMP_WORDS[COMP_CWORD]}
  local previous=${COMP_WORDS[COMP_CWORD - 1]} word help choices path=() game=
  help=$("$program" --help)
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if _agon_section 'Commands.*' <<<"$help" | grep -qxF -- "$word"; then
      path+=("$word")
      help=$("$program" "${path[@]}" --help)
    elif [[ -z $game ]] && "$program" games --names | grep -qxF -- "$word"; then
      game=$word
    fi
  done

  # The help shows a flag's value as FILE, GAME, or choices such as cpp|python.
  local value
  value=$(awk -v flag="$previous" '/^  -/ && index("," $1 ",", "," flag ",") { print $2 }' <<<"$help")
  if [[ $current == -* ]]; then
    choices=$(_agon_section Options <<<"$help")
  elif [[ $value == *"|"* ]]; then
    choices=${value//|/ }
  elif [[ $value != GAME && $value =~ ^[A-Z=]+$ ]]; then
    choices=
  elif [[ $help == *$'\nCommands'* ]]; then
    choices=$(_agon_section 'Commands.*' <<<"$help")
  elif [[ $value == GAME || (-z $game && $help == *$'\n  GAME '*) ]]; then
    choices=$("$program" games --names)
  elif [[ -n $game ]]; then
    choices=$("$program" games "$game" --names)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _agon agon
