#!/bin/bash
read -r _
echo '{"ready":true}'
while read -r line && [[ $line =~ \"turn\":([0-9]+) ]]; do
  echo "secret of ann" >&2
  sleep 0.1
  cell=$((RANDOM % 30))
  echo "{\"turn\":${BASH_REMATCH[1]},\"action\":$((cell * 37 + 6)),"\
"\"note\":\"idea of ann\"}"
done
