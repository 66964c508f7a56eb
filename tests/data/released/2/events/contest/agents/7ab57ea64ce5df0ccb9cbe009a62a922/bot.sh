#!/bin/sh
# Plays by a generator that starts from agent_seed, so one seed always gives one game.
# It takes stride=N, stick=N and soft=X for tuning, and "loud" to print all that it is sent.
stride=3 stick=17 soft=0 loud=
for word in "$@"; do
  value=${word#*=}
  case $word in
    stride=*) stride=${value%.*} ;;
    stick=*) stick=$value ;;
    soft=*) soft=${value%.*} ;;
    loud) loud=1 ;;
  esac
done

# Sets $number to the whole number that follows a key in $line.
find_number() {
  number=${line#*\""$1"\":}
  number=${number#\"}
  number=${number%%[!0-9]*}
}

while IFS= read -r line; do
  [ -z "$loud" ] || printf '%s\n' "$line" >&2
  case $line in
    *'"type":"start"'*)
      start=$line
      find_number agent_seed
      state=1${number#"${number%??????}"}
      echo '{"ready":true}'
      ;;
    *'"type":"turn"'*)
      state=$(((state * 1103515245 + 12345) % 2147483648))
      roll=$((state / 256 + stride))
      case $start in
        *'"game":"elimination"'*) action=$((roll % 625)) ;;
        *'"game":"floodit"'*) action=$((roll % 3)) ;;
        *'"game":"tetris"'*) action="\"L$((roll % 4 + 1)),D19\"" ;;
        *'"game":"blackjack"'*)
          find_number total
          case $line in *'"soft":true'*) number=$((number - soft)) ;; esac
          action=$((number < stick))
          ;;
        *) action=$((roll % 3 + 1)) ;;
      esac
      find_number turn
      printf '{"turn":%s,"action":%s,"note":"rolled %s ⚂"}\n' "$number" "$action" $((roll % 100))
      ;;
  esac
done
