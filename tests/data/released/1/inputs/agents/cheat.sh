#!/bin/sh
# Answers every turn with an action that no game allows.
read -r _
echo '{"ready":true}'
while read -r line; do
  turn=${line#*\"turn\":}
  echo "{\"turn\":${turn%%,*},\"action\":-7}"
done
